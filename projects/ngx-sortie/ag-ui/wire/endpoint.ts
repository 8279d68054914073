import type { RunAgentInput } from '@ag-ui/core';
import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { readHeaders, toAgentError, TransportError } from 'ngx-sortie';
import type { AgUiOptions } from '../options';
import type { StoredStream } from '../storage/format';

/** The server-sent events of one response. */
export type Frames = AsyncIterable<EventSourceMessage>;

const EVENT_STREAM = 'text/event-stream';
const MAX_EVENT_LENGTH = 32 * 2 ** 20;
/** The offset that asks for a run from its first event. */
const FROM_START = '-1';
/** May mean that the run is there already. */
const CONFLICT = 409;
/** How servers say that they have no such run, or no replay at all. */
const NO_REPLAY_STATUSES = [400, 404, 405, 410, 422, 501];

/** The HTTP side of an AG-UI server. Nothing here is retried. */
export class Endpoint {
  /** Runs whose request may have arrived, although no answer said so. */
  private readonly inDoubt = new Set<string>();

  constructor(private readonly options: AgUiOptions) {}

  /** Starts a run, unless an earlier request did. Resolves once the server has accepted it. */
  async start(input: RunAgentInput, signal: AbortSignal): Promise<Frames> {
    const found = this.inDoubt.has(input.runId) && (await this.replay(input.runId, signal));
    if (found) return found;

    const { url, forwardedProps = {} } = this.options;
    const props = typeof forwardedProps === 'function' ? forwardedProps() : forwardedProps;
    this.inDoubt.add(input.runId);
    const response = await this.request(url, signal, { ...input, forwardedProps: props });
    if (response.status < 500 && response.status !== CONFLICT) this.inDoubt.delete(input.runId);
    await assertOk(response);
    if (isEventStream(response)) return framesOf(response);
    await response.body?.cancel();
    const type = response.headers.get('content-type') ?? 'no content type';
    throw new TransportError(`${url} answered with ${type}, not an event stream.`, 'http');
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

  /** Asks the server to end a run, where the app has said how. */
  async cancel(threadId: string, runId: string): Promise<void> {
    const { cancelUrl } = this.options;
    if (cancelUrl) await assertOk(await this.request(cancelUrl, null, { threadId, runId }));
  }

  /** Reads a run from the server's log, after an event's id. `undefined` if it has none to give. */
  private async replay(
    runId: string,
    signal: AbortSignal,
    after?: string,
  ): Promise<Frames | undefined> {
    const { url } = this.options;
    const query = new URLSearchParams({ runId, offset: after ?? FROM_START });
    const response = await this.request(`${url}${url.includes('?') ? '&' : '?'}${query}`, signal);
    if (!NO_REPLAY_STATUSES.includes(response.status)) await assertOk(response);
    if (!response.ok || !isEventStream(response)) return void (await response.body?.cancel());

    const rest = framesOf(response);
    const first = await rest.next();
    if (first.done) return after === undefined ? undefined : rest;
    // Logged events have ids. TanStack AI reports an unknown run in an event without one.
    if (!first.value.id) return void (await rest.return());
    return (async function* () {
      yield first.value;
      yield* rest;
    })();
  }

  private async request(url: string, signal: AbortSignal | null, json?: object): Promise<Response> {
    const headers = new Headers(await readHeaders(this.options.headers));
    if (signal) headers.set('accept', EVENT_STREAM);
    if (json) headers.set('content-type', 'application/json');
    const init = { method: json ? 'POST' : 'GET', headers, body: JSON.stringify(json), signal };
    const send = this.options.fetch ?? fetch;
    try {
      return await send(url, init);
    } catch (cause) {
      throw networkError(`The server at ${url} cannot be reached`, cause);
    }
  }
}

async function assertOk(response: Response): Promise<void> {
  if (!response.ok) throw TransportError.fromStatus(response.status, await response.text());
}

function isEventStream(response: Response): boolean {
  return response.headers.get('content-type')?.toLowerCase().startsWith(EVENT_STREAM) ?? false;
}

function networkError(what: string, cause: unknown): TransportError {
  return new TransportError(`${what} (${toAgentError(cause).message}).`, 'network');
}

async function* framesOf({ body }: Response): AsyncGenerator<EventSourceMessage, void, void> {
  if (!body) return;
  const frames: EventSourceMessage[] = [];
  const parser = createParser({
    maxBufferSize: MAX_EVENT_LENGTH,
    onEvent: (frame) => frames.push(frame),
    onError: ({ type }) => {
      if (type !== 'max-buffer-size-exceeded') return;
      throw new TransportError('The server sent an event of more than 32 MB.', 'limit');
    },
  });
  const decoder = new TextDecoder();
  const reader = body.getReader();
  try {
    for (;;) {
      const { done, value } = await reader.read().catch((cause: unknown) => {
        throw networkError('The connection to the server was lost', cause);
      });
      if (done) return;
      parser.feed(decoder.decode(value, { stream: true }));
      yield* frames.splice(0);
    }
  } finally {
    reader.cancel().catch(() => undefined);
  }
}
