import type { Answer, MessageData, RunOptions, State } from 'ngx-sortie';
import type { WireEvent } from '../wire/events';

/** Goes with every stored record. Raise it when any shape in this file changes. */
export const FORMAT_VERSION = 2;

/** What one stream has sent. */
export interface StoredStream {
  /** The id that the server replays it by. */
  readonly id: string;
  readonly events: WireEvent[];
  /** The id of the last event read, where the server logs its runs. */
  lastEventId?: string;
  /** What to add to the server's timestamps to get this browser's time. */
  clockOffset?: number;
  /** Missing while it is active, or was when it was last seen. */
  ending?: 'ended' | 'stopped';
  stoppedAt?: number;
}

/** One request and its response. */
export interface StoredRun extends StoredStream {
  /** Its place among its turn's runs. */
  readonly index: number;
  /** The thread that the server knows it in. A branch has one of its own. */
  readonly threadId: string;
  /** The names of the browser tools that it offered. */
  readonly tools: readonly string[];
  /** Its answers to the run before it. An empty set cancels what that run waited for. */
  readonly answers?: Readonly<Record<string, Answer>>;
}

/** What the user sent and all that followed. Turns with one parent are versions of one another. */
export interface StoredTurn {
  /** The id of the first message that was new in it. */
  readonly id: string;
  readonly parentId: string | null;
  /** How many turns come before it, which places it if its parent's record is lost. */
  readonly depth: number;
  readonly createdAt: number;
  readonly messages: readonly MessageData[];
  readonly state?: State;
  readonly context?: RunOptions['context'];
  /** The first run, then each that resumed it. */
  readonly runs: readonly StoredRun[];
  /** The streams of the background children that it started. */
  readonly background: StoredStream[];
}

/** What a list needs to know of a thread. */
export interface StoredHeader {
  readonly id: string;
  readonly title: string;
  readonly updatedAt: number;
  /** The last turn of the branch that is shown. */
  readonly headId: string;
  /** Changes whenever a run starts or ends, which tells other tabs that their copy is old. */
  readonly revision: string;
}

/** Whether a run only cancels what the one before it waited for. */
export function isCancelling({ answers }: StoredRun): boolean {
  return answers !== undefined && Object.keys(answers).length === 0;
}
