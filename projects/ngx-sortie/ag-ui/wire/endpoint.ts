import type { RunAgentInput } from '@ag-ui/core';
import { toAgentError } from 'ngx-sortie';
import { AgentHttp, Backoff, sleep, type EventStream, type ServerSentEvent } from 'ngx-sortie/http';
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
/** How often to look for a free connection, in milliseconds. */
const ROOM_CHECK_INTERVAL = 500;

/** The requests of an AG-UI server. */
export class Endpoint {
  private readonly http: AgentHttp;
  /** Runs whose request may have arrived, although no answer said so. */
  private readonly inDoubt = new Set<string>();

  constructor(private readonly options: AgUiOptions) {
    this.http = new AgentHttp(options);
  }

  createBackoff(): Backoff {
    return new Backoff(this.options.reconnect);
  }

  /** Starts a run, unless an earlier request did. Resolves once the server has accepted it. */
  async start(input: RunAgentInput, signal: AbortSignal): Promise<Frames> {
    const found = this.inDoubt.has(input.runId) && (await this.replay(input.runId, signal));
    if (found) return found;

    const { url, forwardedProps = {} } = this.options;
    const props = typeof forwardedProps === 'function' ? forwardedProps() : forwardedProps;
    const json = { ...input, forwardedProps: props };
    try {
      return this.framesOf(await this.http.events(url, { json, signal }));
    } catch (error) {
      const { status = CONFLICT } = toAgentError(error);
      if (status === CONFLICT || status >= 500) this.inDoubt.add(input.runId);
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
    const stream = await this.http
      .events(`${url}${url.includes('?') ? '&' : '?'}${query}`, { signal })
      .catch((error: unknown) => {
        if (!NO_REPLAY_STATUSES.includes(toAgentError(error).status ?? 0)) throw error;
      });
    if (!stream) return undefined;

    const rest = this.framesOf(stream);
    const first = await rest.next();
    if (first.done) return after === undefined ? undefined : rest;
    // Logged events have ids. TanStack AI reports an unknown run in an event without one.
    if (!first.value.id) return void (await rest.return());
    return (async function* () {
      yield first.value;
      yield* rest;
    })();
  }

  /** Silence ends only a stream that can be rejoined. Ending any other would end its run. */
  private async *framesOf(stream: EventStream): AsyncGenerator<ServerSentEvent, void, void> {
    let canRejoin = false;
    for await (const frame of stream) {
      if (frame.id && !canRejoin) stream.allowSilence(this.createBackoff().idleTimeout);
      canRejoin ||= !!frame.id;
      yield frame;
    }
  }
}
