import type { RunAgentInput } from '@ag-ui/core';
import { toAgentError } from 'ngx-sortie';
import {
  AgentHttp,
  Backoff,
  SilenceError,
  sleep,
  type EventStream,
  type HttpRequest,
  type ServerSentEvent,
} from 'ngx-sortie/http';
import type { AgUiOptions } from '../options';
import type { StoredStream } from '../storage/format';

/** The server-sent events of one response. */
export type Frames = AsyncIterable<ServerSentEvent>;

/** The offset that asks for a run from its first event. */
const FROM_START = '-1';
/** May mean that the run is there already. */
const CONFLICT = 409;
/** How servers say that they have no such run, or no replay at all. A web page comes as a 200. */
const NO_REPLAY_STATUSES = [200, 204, 400, 404, 405, 410, 422, 501];
/** A tool can be silent for minutes, and closing the request would end its run. */
const DEFAULT_SILENCE_LIMIT = 300_000;
/** How often to look for a free connection, in milliseconds. */
const ROOM_CHECK_INTERVAL = 500;

/** The requests of an AG-UI server. */
export class Endpoint {
  private readonly http: AgentHttp;
  /** For each run whose request failed, whether it may have arrived all the same. */
  private readonly inDoubt = new Map<string, boolean>();

  constructor(private readonly options: AgUiOptions) {
    this.http = new AgentHttp(options);
  }

  /** Counts the tries to rejoin one stream. */
  createBackoff(): Backoff {
    return new Backoff(this.options.reconnect);
  }

  /** Whether a run's request failed in a way that leaves open whether it arrived. */
  isInDoubt(runId: string): boolean {
    return this.inDoubt.get(runId) ?? false;
  }

  /** Starts a run, unless an earlier request did. Resolves once the server has accepted it. */
  async start(json: RunAgentInput, signal: AbortSignal, isRepeat = false): Promise<Frames> {
    const { runId } = json;
    const found = (this.inDoubt.get(runId) ?? isRepeat) && (await this.replay(runId, signal));
    if (found) return found;

    const { url, silenceLimit = DEFAULT_SILENCE_LIMIT } = this.options;
    const isOffline = globalThis.navigator?.onLine === false;
    try {
      const stream = await this.open(url, { json, signal });
      stream.allowSilence(silenceLimit);
      return this.framesOf(stream);
    } catch (error) {
      const { status = CONFLICT } = toAgentError(error);
      this.inDoubt.set(runId, !isOffline && (status === CONFLICT || status >= 500));
      throw error;
    }
  }

  /** Reads the rest of a stream. `undefined` if the server has none to give. */
  async rejoin(
    { id, lastEventId, events }: StoredStream,
    signal: AbortSignal,
  ): Promise<Frames | undefined> {
    // Without ids, a replay could not be told from what has been read.
    const canAsk = lastEventId !== undefined || events.length === 0;
    return canAsk ? this.replay(id, signal, lastEventId) : undefined;
  }

  /** Resolves when a background stream can be opened without holding up the user's commands. */
  async waitForRoom(signal: AbortSignal): Promise<void> {
    while (!this.http.hasRoomForStream(this.options.url, 'background')) {
      await sleep(ROOM_CHECK_INTERVAL, signal);
    }
  }

  /** Asks the server to end a run, where the app has said how. */
  async cancel(threadId: string, runId: string): Promise<void> {
    const { cancelUrl } = this.options;
    if (cancelUrl) await this.http.text(cancelUrl, { json: { threadId, runId } });
  }

  /** Reads a run from the server's log, after an event's id. `undefined` if it has none to give. */
  private async replay(
    runId: string,
    signal: AbortSignal,
    after?: string,
  ): Promise<Frames | undefined> {
    const { url } = this.options;
    const query = new URLSearchParams({ runId, offset: after ?? FROM_START });
    const { idleTimeout } = this.createBackoff();
    const stream = await this.open(
      `${url}${url.includes('?') ? '&' : '?'}${query}`,
      { signal },
      idleTimeout,
    ).catch((error: unknown) => {
      if (!NO_REPLAY_STATUSES.includes(toAgentError(error).status ?? 0)) throw error;
    });
    if (!stream) return undefined;

    const rest = this.framesOf(stream);
    const first = await rest.next().catch((error: unknown) => {
      if (!(error instanceof SilenceError)) throw error;
    });
    // A server that answers and then says nothing has the run, and is waiting for its next event.
    if (!first) {
      return { [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(new SilenceError()) }) };
    }
    if (first.done) return after === undefined ? undefined : rest;
    // Logged events have ids. TanStack AI reports an unknown run in an event without one.
    if (!first.value.id) return void (await rest.return());
    return (async function* () {
      yield first.value;
      yield* rest;
    })();
  }

  /** Ends with its signal even if a custom `fetch` ignores that, or the thread would stay locked. */
  private open(
    url: string,
    request: HttpRequest & { signal: AbortSignal },
    idleTimeout?: number,
  ): Promise<EventStream> {
    const { signal } = request;
    const opening = this.http.events(url, request, idleTimeout);
    return new Promise((resolve, reject) => {
      opening.then(resolve, reject);
      signal.addEventListener('abort', () => {
        reject(signal.reason);
        opening.then((stream) => stream.close(), reject);
      });
    });
  }

  /** A stream that can be rejoined is given up on sooner, since that costs nothing. */
  private async *framesOf(stream: EventStream): AsyncGenerator<ServerSentEvent, void, void> {
    let canRejoin = false;
    for await (const frame of stream) {
      if (frame.id && !canRejoin) stream.allowSilence(this.createBackoff().idleTimeout);
      canRejoin ||= !!frame.id;
      yield frame;
    }
  }
}
