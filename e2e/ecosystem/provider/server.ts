import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { HOST, type RunningServer } from '../../../demo/scripts/servers.js';
import { anthropic } from './anthropic.js';
import { gemini } from './gemini.js';
import { openAiChat } from './openai-chat.js';
import { openAiResponses } from './openai-responses.js';
import { decideReply } from './script.js';
import { readTurn } from './turn.js';
import type { Api, ApiName } from './types.js';

const APIS: Api[] = [openAiChat, openAiResponses, anthropic, gemini];
const SLOW_TOKEN_MS = 300;

export interface ProviderOptions {
  /** The pause after each streamed event. The default is `SORTIE_TOKEN_MS`, or else 8. */
  tokenMs?: number;
}

export interface SentRequest {
  api: ApiName;
  body: unknown;
}

/** Starts the mock of all four APIs on a free loopback port. */
export async function startProvider({
  tokenMs = Number(process.env['SORTIE_TOKEN_MS'] ?? 8),
}: ProviderOptions = {}): Promise<RunningServer> {
  const sent: SentRequest[] = [];

  async function handle(request: IncomingMessage, response: ServerResponse) {
    const { pathname, searchParams } = new URL(request.url ?? '', `http://${HOST}`);
    if (pathname === '/requests') {
      const text = searchParams.get('containing') ?? '';
      return sendJson(
        response,
        200,
        sent.filter(({ body }) => JSON.stringify(body).includes(text)),
      );
    }
    const api = APIS.find(({ path }) => path.test(pathname));
    if (!api) return sendJson(response, 404, { error: { message: `No API is at ${pathname}.` } });

    const body = (await json(request)) as { stream?: boolean };
    sent.push({ api: api.name, body });
    const turn = readTurn(api.read(body as never));
    const reply = decideReply(turn);
    if (reply.quotaError) {
      const error = api.quotaError(reply.quotaError);
      return sendJson(response, error.status, error.body);
    }
    const { events, whole } = api.render(reply, body as never);
    const pause = turn.isSlow ? SLOW_TOKEN_MS : tokenMs;
    if (body.stream || pathname.endsWith(':streamGenerateContent')) {
      return sendEvents(response, events, pause, api.endMarker);
    }
    await sleep(pause * events.length, undefined, { ref: false });
    sendJson(response, 200, whole);
  }

  const server = createServer((request, response) => {
    // Clients do not retry a 400, so a fault of the mock shows at once.
    handle(request, response).catch((error: unknown) =>
      sendJson(response, 400, { error: { message: `The mock failed: ${String(error)}` } }),
    );
  });
  await once(server.listen(0, HOST), 'listening');
  return {
    url: `http://${HOST}:${(server.address() as AddressInfo).port}`,
    async stop() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

/** Returns what the mock was sent. Tests that share a mock find their own requests by a word. */
export async function sentRequests(providerUrl: string, containing = ''): Promise<SentRequest[]> {
  const response = await fetch(`${providerUrl}/requests?${new URLSearchParams({ containing })}`);
  return (await response.json()) as SentRequest[];
}

function sendJson(response: ServerResponse, status: number, body: object) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

async function sendEvents(
  response: ServerResponse,
  events: object[],
  pause: number,
  endMarker?: string,
) {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const event of events) {
    if (response.destroyed) return;
    const name = 'type' in event ? `event: ${String(event.type)}\n` : '';
    response.write(`${name}data: ${JSON.stringify(event)}\n\n`);
    await sleep(pause);
  }
  response.end(endMarker && `data: ${endMarker}\n\n`);
}
