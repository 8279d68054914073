import type { Thread } from '@langchain/langgraph-sdk';
import { readHeaders, TransportError } from 'ngx-sortie';
import { AgentHttp, isRefusal, type EventStream, type HttpRequest } from 'ngx-sortie/http';
import { hasEndpoints, type Endpoints, type LangGraphOptions } from '../config';
import { endpointsOf, missingEndpointsError } from './endpoints';

/** A thread without its state. */
export type StoredThread = Pick<Thread, 'thread_id' | 'metadata' | 'status' | 'updated_at'>;

export interface ServerInfo {
  /** Set on the JS server. */
  readonly langgraph_js_version?: string;
  /** Set on the Python server. */
  readonly langgraph_py_version?: string;
  /** With `stream_lifecycle`, it can stream the link from each child graph to its call. */
  readonly flags?: { readonly stream_lifecycle?: boolean };
}

/** The path of a thread, or of something in it. */
export function threadPath(threadId: string, ...below: string[]): string {
  return `/threads/${[threadId, ...below].map(encodeURIComponent).join('/')}`;
}

/** For a request that some servers refuse: sends the other one in its place. */
export async function unlessRefused<T>(
  request: Promise<T>,
  instead: () => T | Promise<T>,
): Promise<T> {
  try {
    return await request;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return instead();
  }
}

/** Applies the SDK client's options to every request, whether or not the SDK makes it. */
function createHttp({ headers, fetch: ownFetch, clientOptions = {} }: LangGraphOptions): AgentHttp {
  const { apiKey, defaultHeaders = {}, onRequest, callerOptions, timeoutMs } = clientOptions;
  const fixed = Object.entries({ ...defaultHeaders, ...(apiKey && { 'x-api-key': apiKey }) });
  const send: typeof fetch = async (url, init = {}) => {
    const fetch = ownFetch ?? callerOptions?.fetch ?? globalThis.fetch;
    return fetch(url, (await onRequest?.(new URL(String(url)), init)) ?? init);
  };
  const allHeaders = async (): Promise<Record<string, string>> => ({
    ...Object.fromEntries(fixed.flatMap(([name, value]) => (value ? [[name, value]] : []))),
    ...(await readHeaders(headers)),
  });
  return new AgentHttp({ headers: allHeaders, fetch: send }, timeoutMs);
}

/** Makes the requests of one agent to its LangGraph server. */
export class Api {
  readonly http: AgentHttp;
  readonly url: string;

  private serverInfo: Promise<ServerInfo> | undefined;

  constructor(
    readonly options: LangGraphOptions,
    /** Aborted when the agent is destroyed. */
    readonly lifetime: AbortSignal,
  ) {
    this.http = createHttp(options);
    this.url = options.apiUrl.replace(/\/$/, '');
  }

  has(group: Endpoints): boolean {
    return hasEndpoints(this.options, group);
  }

  /** Gives a request's answer, and how many characters that was. */
  async measure<T>(path: string, request: HttpRequest): Promise<{ value: T; size: number }> {
    const text = await this.http.text(this.urlOf(path), { signal: this.lifetime, ...request });
    try {
      return { value: JSON.parse(text || 'null'), size: text.length };
    } catch (cause) {
      const message = 'The answer did not come from a LangGraph server. Check apiUrl.';
      throw new TransportError(message, 'http', undefined, { cause });
    }
  }

  async json<T>(path: string, request: HttpRequest = {}): Promise<T> {
    return (await this.measure<T>(path, request)).value;
  }

  /** The stream ends with the agent at the latest. */
  async stream(path: string, request: HttpRequest, idleTimeout: number): Promise<EventStream> {
    // A stream that cannot be rejoined is never given up for its silence.
    const limit = this.has('runs') ? idleTimeout : undefined;
    return this.http.events(this.urlOf(path), { ...request, signal: this.lifetime }, limit);
  }

  /** Creates a thread. Doing so twice changes nothing. */
  async createThread(threadId: string, metadata: object): Promise<void> {
    const json = { thread_id: threadId, if_exists: 'do_nothing', metadata };
    if (this.has('threads')) await this.json('/threads', { json });
  }

  /** Merges these keys into a thread's metadata. */
  async updateThread(threadId: string, metadata: object): Promise<void> {
    const headers = { Prefer: 'return=minimal' };
    const request = { method: 'PATCH', headers, json: { metadata } };
    if (this.has('threads')) await this.json(threadPath(threadId), request);
  }

  /** Those of these threads that exist. Only a search can leave out a thread's whole state. */
  async findThreads(ids: readonly string[], signal: AbortSignal): Promise<StoredThread[]> {
    const get = (id: string): Promise<StoredThread[]> =>
      unlessRefused(
        this.json<StoredThread>(threadPath(id), { signal }).then((thread) => [thread]),
        () => [],
      );
    return (await this.searchThreads(ids, signal)) ?? (await Promise.all(ids.map(get))).flat();
  }

  /** The same, or `undefined` if the server cannot search by id. */
  async searchThreads(
    ids: readonly string[],
    signal: AbortSignal,
  ): Promise<StoredThread[] | undefined> {
    const select = ['thread_id', 'metadata', 'status', 'updated_at'];
    const search = this.json<StoredThread[]>('/threads/search', {
      json: { ids, select, limit: ids.length },
      signal,
    });
    const found = await unlessRefused<StoredThread[] | undefined>(search, () => undefined);
    // A server that does not know `ids` lists other threads.
    return found?.every(({ thread_id: id }) => ids.includes(id)) ? found : undefined;
  }

  /** What the server says of itself. It is asked once, and one that does not say can do less. */
  info(): Promise<ServerInfo> {
    return (this.serverInfo ??= this.json<ServerInfo | null>('/info').then(
      (info) => info ?? {},
      () => ({}),
    ));
  }

  private urlOf(path: string): string {
    const group = endpointsOf(path);
    if (group && !this.has(group)) throw missingEndpointsError(group);
    return this.url + path;
  }
}
