import type {
  AgentError,
  Decision,
  MessageStatus,
  State,
  Usage,
  WorkStatus,
} from '../model/values';
import type { MessageData, ToolResultData } from './message-data';

/** One thing to answer. */
export interface InterruptData {
  readonly id: string;
  readonly kind: 'approval' | 'tool' | 'question';
  /** The tool's name, or a question's type. */
  readonly name?: string;
  /** The tool's arguments, or a question's payload. */
  readonly value: unknown;
  readonly description?: string;
  readonly decisions?: readonly Decision[];
  /** The JSON Schema of an approval's arguments. */
  readonly argsSchema?: unknown;
  readonly responseSchema?: unknown;
  /** The subagent that waits. For a gated dispatch, the one that would start. */
  readonly subagentId?: string;
  readonly toolCallId?: string;
  /** Interrupts of one group are resumed together, once all are answered. */
  readonly group?: string;
}

/** The transcript that an event is for: a subagent's, or the root's when left out. */
export interface Addressed {
  readonly subagentId?: string;
}

/** Starts a subagent, or updates one. Fields that are left out keep their value. */
export interface SubagentEvent {
  readonly type: 'subagent';
  /** Unique in the thread. */
  readonly id: string;
  readonly status?: WorkStatus;
  /** Where its card goes; needed the first time. A message that does not exist yet is made. */
  readonly origin?: {
    readonly parentId?: string;
    readonly messageId: string;
    /** The card takes this call's place in the message. */
    readonly toolCallId?: string;
    /** It gets no card and is not in `subagents()`: it is the `work` of that call. */
    readonly insideCall?: boolean;
    readonly step?: number;
    /** It outlives the run, and is followed through `Connection.load` whenever it is running. */
    readonly background?: boolean;
    /** `Connection.stop` can end it without ending the run. */
    readonly stopsAlone?: boolean;
    /** It began before this connection, so its transcript needs `Connection.load`. */
    readonly restored?: boolean;
  };
  readonly name?: string;
  readonly description?: string;
  readonly input?: unknown;
  readonly result?: unknown;
  readonly error?: AgentError;
  /** Both default to when a live subagent's status is seen to change. */
  readonly startedAt?: number;
  readonly endedAt?: number;
  /** All that it has spent, which counts for as long as its transcript accounts for less. */
  readonly usage?: Usage;
}

/** The run ended. Implied when its observable completes or fails. */
export interface RunEndEvent {
  readonly type: 'run-end';
  readonly stopped?: boolean;
  readonly error?: AgentError;
  /** The observable goes on with later runs, as a replay's does. */
  readonly continues?: boolean;
}

/** How a stream was matched to a subagent. A `tool` stream is an ordinary tool's. */
export type AttributionMethod =
  'link' | 'description' | 'containment' | 'result' | 'node' | 'tool' | 'unbound';

/** Everything a transport can say. Events are plain JSON, and applying one twice changes nothing. */
export type AgentEvent =
  /** From the store: another thread was opened, and everything before is gone. */
  | { readonly type: 'open'; readonly threadId: string | null }
  /** A message that the server has not stored, such as a user's on its way there. */
  | (Addressed & {
      readonly type: 'draft';
      readonly message: MessageData;
      readonly status: MessageStatus;
      /** The message that it follows, or `null` for the start. Default: the last. */
      readonly after?: string | null;
    })
  /** From the store: the user stopped this subagent alone. What it still sends is ignored. */
  | {
      readonly type: 'subagent-stopped';
      readonly id: string;
      /** The Stop did not reach the server, so the subagent's status is unknown again. */
      readonly isUnconfirmed?: boolean;
    }
  /** The thread was created. */
  | { readonly type: 'thread'; readonly threadId: string }
  /** The server accepted the request, or a run was rejoined. */
  | { readonly type: 'run-start'; readonly runId?: string }
  | RunEndEvent
  /** The run's stream broke and is being rejoined, or is back. */
  | { readonly type: 'connection'; readonly status: 'reconnecting' | 'online' }
  /** Something else changed the thread, so it is restored again once no run is under way. */
  | { readonly type: 'stale' }
  /** More text or reasoning. `offset` is the length of what came before. */
  | (Addressed & {
      readonly type: 'text' | 'reasoning';
      readonly messageId: string;
      /** A new id starts a new part. Without one, it is the message's first part of this type. */
      readonly partId?: string;
      readonly offset: number;
      readonly delta: string;
    })
  /** More of a tool call's JSON arguments. `done` says that they are whole. */
  | (Addressed & {
      readonly type: 'tool-args';
      readonly messageId: string;
      readonly toolCallId: string;
      readonly name: string;
      readonly offset: number;
      readonly delta: string;
      readonly done?: boolean;
    })
  /** A call ended. Without `messageId`, it is the transcript's latest call with this id. */
  | (Addressed &
      ToolResultData & {
        readonly type: 'tool-result';
        readonly messageId?: string;
        readonly toolCallId: string;
      })
  /** How far some work has come: the latest call with this id, or else the transcript itself. */
  | (Addressed & {
      readonly type: 'progress';
      readonly toolCallId?: string;
      readonly value: unknown;
    })
  /** Shows one of the app's components after a message's own parts, or gives it new props. */
  | (Addressed & {
      readonly type: 'ui';
      readonly messageId: string;
      readonly id: string;
      readonly name: string;
      readonly props: Readonly<Record<string, unknown>>;
    })
  | (Addressed & { readonly type: 'ui-removed'; readonly messageId: string; readonly id: string })
  /** A message in its final form. `replaces` is the id it streamed under, if that differs. */
  | (Addressed & {
      readonly type: 'message';
      readonly message: MessageData;
      readonly replaces?: string;
    })
  /** A streamed message is finished as it stands. */
  | (Addressed & { readonly type: 'message-end'; readonly messageId: string })
  /** A message goes, and with `andLater` all that follow it. */
  | (Addressed & {
      readonly type: 'message-removed';
      readonly messageId: string;
      readonly andLater?: boolean;
    })
  /** All final messages, in order. Others that were never final stay after the one they followed. */
  | (Addressed & { readonly type: 'messages'; readonly messages: readonly MessageData[] })
  | SubagentEvent
  /** Everything that the thread waits for. */
  | { readonly type: 'interrupts'; readonly interrupts: readonly InterruptData[] }
  | (Addressed & { readonly type: 'state'; readonly state: State })
  /** Tokens that no message accounts for. A later event with the same key replaces them. */
  | (Addressed & { readonly type: 'usage'; readonly key: string; readonly usage: Usage })
  /** The ids of user messages that are versions of one another, oldest first. */
  | { readonly type: 'branches'; readonly branches: readonly (readonly string[])[] }
  /** For inspection: whose a stream is, and how many of its events are held back. */
  | (Addressed & {
      readonly type: 'attribution';
      readonly stream: string;
      readonly method: AttributionMethod;
      readonly buffered: number;
    })
  /** The app's own data, passed through. */
  | (Addressed & { readonly type: 'custom'; readonly name?: string; readonly value: unknown })
  /** Something was skipped, and the run goes on. */
  | { readonly type: 'warning'; readonly message: string };
