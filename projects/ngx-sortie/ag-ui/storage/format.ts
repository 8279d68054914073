import type { Answer, MessageData, State } from 'ngx-sortie';
import type { WireEvent } from '../wire/events';

/** Goes with every stored record. Raise it when any shape in this file changes. */
export const FORMAT_VERSION = 1;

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
  /** The names of the browser tools that it offered. */
  readonly tools: readonly string[];
  readonly answers?: Readonly<Record<string, Answer>>;
}

/** What the user sent and all that followed. Turns with one parent are versions of one another. */
export interface StoredTurn {
  /** The id of the first message that was new in it. */
  readonly id: string;
  readonly parentId: string | null;
  readonly createdAt: number;
  readonly messages: readonly MessageData[];
  readonly state?: State;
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
}
