import { BaseClient, RunsClient, type ClientConfig } from '@langchain/langgraph-sdk/client';
import { readHeaders, TransportError } from 'ngx-sortie';
import type { LangGraphConfig } from '../config';
import { ThreadsClient } from './threads-client';

const REQUEST_TIMEOUT = 60_000;

/** What a stream request sends. */
export interface StreamRequest {
  readonly signal: AbortSignal;
  readonly json?: unknown;
  readonly params?: Record<string, unknown>;
  readonly headers?: Record<string, string>;
}

/**
 * Hands over a stream's response unread. The SDK's own reader ends a stream at the first malformed
 * event and trusts event ids to be unique, which Python's are not.
 */
class StreamsClient extends BaseClient {
  async open(path: string, request: StreamRequest): Promise<Response> {
    const method = request.json ? 'POST' : 'GET';
    const [url, init] = this.prepareFetchOptions(path, { ...request, method, timeoutMs: null });
    return this.asyncCaller.fetch(url.href, (await this.onRequest?.(url, init)) ?? init);
  }
}

/** The SDK's clients, set up for one agent. */
export class Api {
  readonly threads: ThreadsClient;
  readonly runs: RunsClient;
  readonly streams: StreamsClient;

  constructor(
    readonly config: LangGraphConfig,
    /** Aborted when the agent's injector is destroyed. */
    readonly lifetime: AbortSignal,
  ) {
    const { apiUrl, headers, clientOptions = {} } = config;
    const options: ClientConfig = {
      apiKey: null,
      timeoutMs: REQUEST_TIMEOUT,
      ...clientOptions,
      apiUrl,
      callerOptions: { maxConcurrency: Infinity, ...clientOptions.callerOptions, maxRetries: 0 },
      onRequest: async (url, init) => {
        const merged = new Headers(init.headers);
        for (const [name, value] of Object.entries(await readHeaders(headers))) {
          merged.set(name, value);
        }
        const request = { ...init, headers: Object.fromEntries(merged) };
        return (await clientOptions.onRequest?.(url, request)) ?? request;
      },
    };
    this.threads = new ThreadsClient(options);
    this.runs = new RunsClient(options);
    this.streams = new StreamsClient(options);
  }
}

function detailOf(body: string): string {
  try {
    const { detail, message } = JSON.parse(body);
    return [detail, message].find((each) => typeof each === 'string') ?? body;
  } catch {
    return body;
  }
}

/** Names the cause of whatever the SDK or `fetch` threw. */
export function explain(thrown: unknown): unknown {
  if (thrown instanceof TransportError || typeof thrown !== 'object' || thrown === null) {
    return thrown;
  }
  const {
    name,
    status,
    text,
    message = '',
  }: { name?: string; status?: number; text?: string; message?: string } = thrown;
  if (status !== undefined) return TransportError.fromStatus(status, detailOf(text ?? ''));
  if (name === 'SyntaxError') {
    return new TransportError(
      'The answer did not come from a LangGraph server. Check apiUrl.',
      'network',
    );
  }
  if (name === 'TimeoutError') {
    return new TransportError('The agent server did not answer in time.', 'network');
  }
  if (
    name === 'ConnectionError' ||
    (name === 'TypeError' && /fetch|network|load failed|terminated/i.test(message))
  ) {
    return new TransportError('The agent server cannot be reached.', 'network');
  }
  return thrown;
}

/** Whether the server turned the request down, so that sending it again would not help. */
export function isRefusal(thrown: unknown): boolean {
  const error = explain(thrown);
  const status = error instanceof TransportError ? (error.status ?? 0) : 0;
  return status >= 400 && status < 500 && status !== 408 && status !== 429;
}

/** For a request that some servers refuse: sends the other one in its place. */
export async function unlessRefused<T>(request: Promise<T>, instead: () => Promise<T>): Promise<T> {
  try {
    return await request;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return instead();
  }
}
