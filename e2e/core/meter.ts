import { servers } from '../conformance/headless.js';

/** A `fetch` that counts the bytes of every answer, whether or not the agent reads them. */
export class Meter {
  private bytes = 0;

  readonly fetch = async (url: RequestInfo | URL, init?: RequestInit) => {
    const response = await fetch(url, init);
    if (!response.body || response.status === 204) return response;
    const [counted, passed] = response.body.tee();
    const write = (chunk: Uint8Array) => void (this.bytes += chunk.length);
    counted.pipeTo(new WritableStream({ write })).catch(() => undefined);
    return new Response(passed, response);
  };

  /** What a job downloads. The figure is printed, for the manual. */
  async measure(label: string, job: () => Promise<unknown>): Promise<number> {
    this.bytes = 0;
    await job();
    console.log(`${servers().language}: ${label}: ${Math.round(this.bytes / 1000)} kB`);
    return this.bytes;
  }
}

/** Calls the server as another client would. */
export async function call(path: string, json?: object, method = json ? 'POST' : 'GET') {
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(servers().graph + path, {
    method,
    headers,
    body: JSON.stringify(json),
  });
  const text = await response.text();
  if (!response.ok) throw new Error(`${path} answered ${response.status}: ${text}`);
  return text ? JSON.parse(text) : undefined;
}

/** The size of one copy of a thread. */
export const sizeOf = async (threadId: string | null) =>
  Buffer.byteLength(JSON.stringify(await call(`/threads/${threadId}/state`)));
