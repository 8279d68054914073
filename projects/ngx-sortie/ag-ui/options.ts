import type { RunOptions } from 'ngx-sortie';
import type { HttpOptions, ReconnectOptions } from 'ngx-sortie/http';

/** A place for threads, such as the app's own server. It holds texts by key, for one user. */
export interface ThreadStore {
  /** All records whose keys begin with this. */
  read(prefix: string): Promise<Readonly<Record<string, string>>>;
  /** Writes records, and deletes those that are `null`. Rejects if it could not. */
  write(changes: Readonly<Record<string, string | null>>): Promise<void>;
}

/** Where an AG-UI server is, and where its threads are kept. */
export interface AgUiOptions extends HttpOptions {
  /** The endpoint that takes a run's input and answers with server-sent events. */
  readonly url: string;
  /** Gets `POST { threadId, runId }` on Stop. Needed where a run outlives its request. */
  readonly cancelUrl?: string;
  /** Whether the server replays a background child as a run under its id, to fill a live card. */
  readonly followBackground?: boolean;
  /** The app's own data for the server. A function is called for every run. */
  readonly forwardedProps?:
    Readonly<Record<string, unknown>> | (() => Readonly<Record<string, unknown>>);
  /** What the model should know, by its description. A function is called for every turn. */
  readonly context?: RunOptions['context'] | (() => RunOptions['context']);
  /** Tools that need approval on a server that only leaves their calls unanswered, as Agno does. */
  readonly approvalTools?: readonly string[];
  /** `false` leaves out Edit and Regenerate, for a server that ignores the history it is sent. */
  readonly canBranch?: boolean;
  /** Where threads are kept. Default IndexedDB; `null` keeps them until the page closes. */
  readonly storage?: ThreadStore | Storage | null;
  /** Whose threads these are, if there is no `owner`. It also stands in for `url` in their name. */
  readonly storageKey?: string;
  /** Milliseconds of silence after which a run that cannot be rejoined is given up. Default 300,000. */
  readonly silenceLimit?: number;
  /** How a broken stream is rejoined, on a server that can replay it. */
  readonly reconnect?: ReconnectOptions;
}
