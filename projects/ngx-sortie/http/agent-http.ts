import { readHeaders, TransportError, type HeaderSource } from 'ngx-sortie';
import { networkError, responseError } from './errors';
import { EventStream } from './event-stream';
import { countStream, hasRoomForStream, type StreamPriority } from './stream-limit';
import { Watchdog } from './watchdog';

const DEFAULT_TIMEOUT = 60_000;
const EVENT_STREAM = 'text/event-stream';

/**
 * `fetch` does not say how an upload is going, so the wait for an answer grows with the request.
 * This allows for a line of 8 kbit/s.
 */
const UPLOAD_MILLISECONDS_PER_BYTE = 1;

/** How requests are made. */
export interface HttpOptions {
  /** Headers for every request. A function may be async, and is called each time. */
  readonly headers?: HeaderSource;
  /** Makes every request. `httpClientFetch()` returns one that runs Angular's interceptors. */
  readonly fetch?: typeof fetch;
}

/** One request. */
export interface HttpRequest {
  /** Default: `POST` if there is `json`, and otherwise `GET`. */
  readonly method?: string;
  /** Headers for this request alone. */
  readonly headers?: Readonly<Record<string, string>>;
  /** The body. */
  readonly json?: unknown;
  /** Aborts the request. */
  readonly signal?: AbortSignal;
}

/**
 * Talks to an agent's server. A request fails only if the server falls silent, however long it
 * takes. After a 401 it is repeated once with fresh headers, and nothing else is ever repeated.
 */
export class AgentHttp {
  /** `timeout` is the milliseconds of silence after which a request fails. */
  constructor(
    private readonly options: HttpOptions = {},
    private readonly timeout: number = DEFAULT_TIMEOUT,
  ) {}

  /** The platform's `fetch` with these rules, to hand to other clients. */
  readonly fetch = async (url: string | URL, init: RequestInit = {}): Promise<Response> => {
    const watchdog = new Watchdog(init.signal);
    return watchBody(await this.send(String(url), init, watchdog, this.timeout), watchdog);
  };

  /** Gives the body of a successful response. */
  async text(url: string, request: HttpRequest = {}): Promise<string> {
    const response = await this.fetch(url, toInit(request));
    const body = await response.text();
    if (!response.ok) throw responseError(response.status, body);
    return body;
  }

  /** Opens a stream. With `idleTimeout`, that many milliseconds of silence end it. */
  async events(url: string, request: HttpRequest = {}, idleTimeout?: number): Promise<EventStream> {
    const watchdog = new Watchdog(request.signal);
    countStream(url, watchdog.signal);
    const init = toInit({ ...request, headers: { accept: EVENT_STREAM, ...request.headers } });
    try {
      const response = await this.send(url, init, watchdog, idleTimeout ?? this.timeout);
      if (!response.ok) throw responseError(response.status, await response.text());
      const type = response.headers.get('content-type') ?? 'no content type';
      if (!type.toLowerCase().startsWith(EVENT_STREAM)) {
        const message = `${url} answered with ${type}, not an event stream.`;
        throw new TransportError(message, 'http', response.status);
      }
      watchdog.allow(idleTimeout ?? Infinity);
      return new EventStream(response, watchdog);
    } catch (error) {
      watchdog.abort();
      throw error;
    }
  }

  /** Whether one more stream would leave connections free for commands. If not, poll instead. */
  hasRoomForStream(url: string, priority: StreamPriority): boolean {
    return hasRoomForStream(url, priority);
  }

  private async send(
    url: string,
    init: RequestInit,
    watchdog: Watchdog,
    silence: number,
  ): Promise<Response> {
    const size = typeof init.body === 'string' ? init.body.length : 0;
    const attempt = async (): Promise<Response> => {
      // Getting a token can take as long as the user needs to sign in.
      watchdog.allow(Infinity);
      const headers = new Headers(init.headers);
      for (const [name, value] of Object.entries(await readHeaders(this.options.headers))) {
        headers.set(name, value);
      }
      const { signal } = watchdog;
      const { fetch = globalThis.fetch } = this.options;
      signal.throwIfAborted();
      watchdog.allow(silence + size * UPLOAD_MILLISECONDS_PER_BYTE);
      return fetch(url, { ...init, headers: Object.fromEntries(headers), signal }).catch(
        (cause: unknown) => {
          signal.throwIfAborted();
          throw networkError('The agent server cannot be reached', cause);
        },
      );
    };

    try {
      let response = await attempt();
      if (response.status === 401) {
        void response.body?.cancel().catch(() => undefined);
        response = await attempt();
      }
      watchdog.allow(silence);
      return response;
    } catch (error) {
      watchdog.abort();
      throw error;
    }
  }
}

function toInit({ json, method, headers, signal }: HttpRequest): RequestInit {
  if (json === undefined) return { method: method ?? 'GET', headers, signal };
  return {
    method: method ?? 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify(json),
    signal,
  };
}

/** The same response, with a body that tells the watchdog of each piece. */
function watchBody(response: Response, watchdog: Watchdog): Response {
  const hasBody = response.body && ![204, 205, 304].includes(response.status);
  if (!hasBody) {
    watchdog.stop();
    return response;
  }
  const reader = response.body.getReader();
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const { done, value } = await reader.read().catch((cause: unknown) => {
        watchdog.stop();
        watchdog.signal.throwIfAborted();
        throw networkError('The connection to the server was lost', cause);
      });
      watchdog.hear();
      if (!done) return controller.enqueue(value);
      watchdog.stop();
      controller.close();
    },
    cancel: () => watchdog.abort(),
  });
  return new Response(body, response);
}
