import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { HOST } from '../../../demo/scripts/servers.js';
import { BENCH, OUTPUT } from '../build.js';
import type { Script } from './script.js';
import { Thread } from './thread.js';

const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
};

/** Serves the built pages, and under `/api` the part of LangGraph's API that they use. */
export class ReplayServer {
  private readonly threads = new Map<string, Thread>();
  private readonly server = createServer((request, response) => {
    this.answer(request, response).catch((error) => response.writeHead(404).end(String(error)));
  });

  get url(): string {
    return `http://${HOST}:${(this.server.address() as AddressInfo).port}`;
  }

  async start(): Promise<this> {
    await once(this.server.listen(0, HOST), 'listening');
    return this;
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }

  add(script: Script): Thread {
    const thread = new Thread(script);
    this.threads.set(thread.id, thread);
    return thread;
  }

  clear(): void {
    this.threads.clear();
  }

  private async answer(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const { pathname, searchParams } = new URL(request.url!, this.url);
    if (!pathname.startsWith('/api/')) {
      const file = await readFile(
        join(pathname === '/page.css' ? join(BENCH, 'apps') : OUTPUT, pathname),
      );
      return response.writeHead(200, { 'content-type': TYPES[extname(pathname)] }).end(file);
    }

    const body = JSON.parse((await text(request)) || '{}');
    const threadId = pathname === '/api/threads/search' ? body.ids?.[0] : pathname.split('/')[3];
    // A page that opens with no thread makes up an id, and gets the latest script.
    const thread = this.threads.get(threadId) ?? [...this.threads.values()].at(-1)!;
    const write = (chunk: string): void => {
      thread.bytes += Buffer.byteLength(chunk);
      response.write(chunk);
    };
    const json = (value: unknown): void => {
      response.writeHead(200, { 'content-type': 'application/json' });
      write(JSON.stringify(value));
      response.end();
    };
    const stream = async (filter?: string[]): Promise<void> => {
      const run = `/threads/${thread.id}/runs/${thread.runId}`;
      response.writeHead(200, { 'content-type': 'text/event-stream', 'content-location': run });
      const closed = new AbortController();
      response.on('close', () => closed.abort());
      const modes = thread.request && [thread.request.stream_mode].flat();
      await thread.playback!.send({
        after: Number(request.headers['last-event-id'] ?? -1),
        modes: modes?.filter((mode) => filter?.includes(mode) ?? true),
        subgraphs: thread.request?.stream_subgraphs === true,
        signal: closed.signal,
        write,
      });
      response.end();
    };

    switch (`${request.method} ${pathname.replace(/[\da-f-]{36}/g, 'ID')}`) {
      case 'GET /api/info':
        return json({ flags: { stream_lifecycle: true } });
      case 'POST /api/threads':
      case 'PATCH /api/threads/ID':
      case 'GET /api/threads/ID':
        return json(thread.summary);
      case 'POST /api/threads/search':
        return json([thread.summary]);
      case 'GET /api/threads/ID/state':
        return json(thread.state);
      case 'POST /api/threads/ID/history':
        return json(body.before || body.checkpoint?.checkpoint_ns ? [] : [thread.state]);
      case 'GET /api/threads/ID/runs':
        return json(thread.runs);
      case 'GET /api/threads/ID/runs/ID':
        return json(thread.runs[0]);
      case 'POST /api/threads/ID/runs':
        thread.start(body);
        return json(thread.runs[0]);
      case 'POST /api/threads/ID/runs/stream':
        thread.start(body);
        return stream();
      case 'GET /api/threads/ID/runs/ID/stream':
        return stream(JSON.parse(searchParams.get('stream_mode') ?? 'null') ?? undefined);
      case 'POST /api/ag-ui/ID':
        thread.startAgUi(body);
        return stream();
      default:
        throw new Error(`The replay server has no ${request.method} ${pathname}.`);
    }
  }
}
