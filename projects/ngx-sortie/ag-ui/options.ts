import type { HttpOptions, ReconnectOptions } from 'ngx-sortie/http';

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
  /** Where threads are kept. Default `localStorage`; `null` keeps them until the page closes. */
  readonly storage?: Storage | null;
  /** Sets these threads apart from those of other agents and users. Default `url`. */
  readonly storageKey?: string;
  /** How a broken stream is rejoined, on a server that can replay it. */
  readonly reconnect?: ReconnectOptions;
}
