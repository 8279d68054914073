import type { AgentEvent, Answer, State } from 'ngx-sortie';
import type { GraphEvent, WireCheckpoint, WireValues } from '../wire/graph-events';
import type { WireMessage } from '../wire/messages';
import type { NoteRecords } from './notes';

/** Something to ask of the server. Its reply comes back as the input of the same type. */
export type Need =
  /** The state that a child graph started from. Events wait until it is here. */
  | { readonly type: 'seed'; readonly namespace: string }
  /** These keys of a graph's state. One that is not final may be put off, or dropped. */
  | {
      readonly type: 'state';
      readonly namespace: string;
      readonly keys: readonly string[];
      readonly isFinal: boolean;
    }
  /** A child graph's latest checkpoint. */
  | { readonly type: 'checkpoint'; readonly namespace: string }
  /** The checkpoint from which a message's calls ran. */
  | {
      readonly type: 'round';
      readonly namespace: string;
      readonly messageId: string;
      readonly turn: string | undefined;
      /** The ids of the messages up to that one. */
      readonly earlier: ReadonlySet<string>;
    }
  /** The last state that did not have this summary yet. */
  | { readonly type: 'earlier'; readonly summary: WireMessage; readonly turn: string | undefined }
  /** The status of a restored background task. It has no reply. */
  | { readonly type: 'task'; readonly subagentId: string }
  /** Keep this note with the thread. It has no reply. */
  | { readonly type: 'note'; readonly key: string; readonly value: unknown };

/** What is known of a thread's latest run. */
export interface RunFacts {
  readonly status: string;
  /** The ids of the interrupts that it answered, if it is a resume. */
  readonly answered?: readonly string[];
}

/** Everything that a translator can be told. */
export type Input =
  | { readonly type: 'event'; readonly event: GraphEvent }
  /** The thread as it is stored. */
  | { readonly type: 'thread'; readonly checkpoint: WireCheckpoint; readonly run?: RunFacts }
  | { readonly type: 'notes'; readonly records: NoteRecords }
  /** The server accepted a turn. `base` is the state that it goes on from, where that was read. */
  | {
      readonly type: 'submitted';
      readonly messages: readonly WireMessage[];
      readonly state?: State;
      readonly base?: WireValues;
      /** Whether `base` is an earlier state, so that the page has dropped what followed it. */
      readonly isFork?: boolean;
    }
  | { readonly type: 'resumed'; readonly answers: Readonly<Record<string, Answer>> }
  | { readonly type: 'retried' }
  /** A run's events are about to come from the first, and some may be known. */
  | { readonly type: 'rejoined' }
  /** The server runs the unfinished steps again, so what they had streamed is void. */
  | { readonly type: 'restarted' }
  | { readonly type: 'ended'; readonly runId: string; readonly isSuccess: boolean }
  /** The user stopped the run, and with it whatever it waited for. */
  | { readonly type: 'stopped' }
  | { readonly type: 'load'; readonly subagentId: string }
  | { readonly type: 'load-earlier' }
  /** A background task's thread cannot be read, so the parent's record of it is all there is. */
  | { readonly type: 'task-unreachable'; readonly subagentId: string }
  // The replies. What the server would not give is left out.
  | { readonly type: 'seed'; readonly namespace: string; readonly values?: WireValues }
  | { readonly type: 'state'; readonly namespace: string; readonly values: WireValues }
  | {
      readonly type: 'checkpoint';
      readonly namespace: string;
      readonly checkpoint?: WireCheckpoint;
    }
  | {
      readonly type: 'round';
      /** The graph that was asked for. */
      readonly namespace: string;
      /** The graph that ran the calls: that one, or a subgraph that shares its messages. */
      readonly foundIn: string;
      readonly checkpoint: WireCheckpoint;
      /** The last states of the graphs, if one task ran all the calls. */
      readonly batch: readonly WireValues[];
    }
  | { readonly type: 'earlier'; readonly values: WireValues };

/** What one input comes to. */
export interface Output {
  readonly events: AgentEvent[];
  readonly needs: Need[];
}
