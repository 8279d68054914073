import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { dispatcher } from './dispatcher.js';
import { Runs, type Agent } from './runs.js';

/** A running TanStack AI server. Its AG-UI endpoint is `/chat`, and `/cancel` ends a run. */
export interface TanStackDesk {
  url: string;
  stop(): Promise<void>;
}

/** Starts the desk on a free loopback port. */
export function startTanStackDesk(): Promise<TanStackDesk> {
  return serve(dispatcher());
}

/** Serves any agent on a free loopback port. */
export async function serve(agent: Agent): Promise<TanStackDesk> {
  const runs = new Runs(agent);
  const server = createServer((incoming, outgoing) => {
    toRequest(incoming)
      .then((request) => route(runs, request))
      .catch(toErrorResponse)
      .then((response) => send(response, outgoing))
      .catch(() => outgoing.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async stop(): Promise<void> {
      runs.cancelAll();
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

async function route(runs: Runs, request: Request): Promise<Response> {
  switch (`${request.method} ${new URL(request.url).pathname}`) {
    case 'POST /chat':
      return runs.start(request);
    case 'GET /chat':
      return runs.replay(request);
    case 'POST /cancel':
      return runs.cancel(request);
    default:
      return new Response('The desk serves /chat and /cancel.', { status: 404 });
  }
}

/** TanStack AI refuses a bad request by throwing its response. */
function toErrorResponse(thrown: unknown): Response {
  return thrown instanceof Response ? thrown : new Response(String(thrown), { status: 500 });
}

async function toRequest(incoming: IncomingMessage): Promise<Request> {
  return new Request(new URL(incoming.url ?? '/', 'http://127.0.0.1'), {
    method: incoming.method,
    headers: Object.entries(incoming.headers).map(([name, value]): [string, string] => [
      name,
      String(value),
    ]),
    body: incoming.method === 'POST' ? await text(incoming) : undefined,
  });
}

async function send(response: Response, outgoing: ServerResponse): Promise<void> {
  response.headers.forEach((value, name) => outgoing.setHeader(name, value));
  outgoing.writeHead(response.status).flushHeaders();
  const reader = response.body?.getReader();
  outgoing.on('close', () => void reader?.cancel().catch(() => undefined));
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
    outgoing.write(read.value);
  }
  outgoing.end();
}
