// The model that every framework talks to. Its replies say what it was sent and which emails went
// out, so a test can read both from the chat, and a recording keeps them.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json, text as readText } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { HOST, type RunningServer } from '../../demo/scripts/servers.js';
import { gemini } from '../ecosystem/provider/gemini.js';
import { openAiChat } from '../ecosystem/provider/openai-chat.js';
import { call, say } from '../ecosystem/provider/parts.js';
import { readTurn } from '../ecosystem/provider/turn.js';
import type { Api, Entry, Part, Prompt, Reply } from '../ecosystem/provider/types.js';

const APIS: Api[] = [openAiChat, gemini];
const SLOW_TOKEN_MS = 200;

/** Starts the mock on a free loopback port. */
export async function startModel(): Promise<RunningServer> {
  const emails: string[] = [];
  const failed = new Set<string>();

  async function handle(request: IncomingMessage, response: ServerResponse) {
    const { pathname } = new URL(request.url ?? '', `http://${HOST}`);
    if (pathname === '/emails') {
      return void response.end(String(emails.push(await readText(request))));
    }
    const api = APIS.find(({ path }) => path.test(pathname));
    if (!api) throw new Error(`No API is at ${pathname}.`);

    const body = (await json(request)) as { stream?: boolean };
    const prompt = api.read(body as never);
    assertPaired(prompt.entries);
    const { question, isSlow } = readTurn(prompt);
    if (question.startsWith('fail') && !failed.has(question)) {
      failed.add(question);
      throw new Error('The model fails the first time that it is asked this.');
    }
    const { events, whole } = api.render(decideReply(prompt, emails), body as never);
    if (!body.stream && !pathname.includes(':stream')) return sendJson(response, 200, whole);

    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of events) {
      response.write(`data: ${JSON.stringify(event)}\n\n`);
      if (isSlow && !response.destroyed) await sleep(SLOW_TOKEN_MS);
    }
    response.end(api.endMarker && `data: ${api.endMarker}\n\n`);
  }

  const server = createServer((request, response) => {
    handle(request, response).catch(({ message }: Error) =>
      sendJson(response, 400, { error: { message } }),
    );
  });
  await once(server.listen(0, HOST), 'listening');
  return {
    url: `http://${HOST}:${(server.address() as AddressInfo).port}`,
    async stop() {
      server.close().closeAllConnections();
    },
  };
}

function sendJson(response: ServerResponse, status: number, body: object) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

/** Refuses a history in which calls and results do not pair up, as the real APIs do. */
function assertPaired(entries: readonly Entry[]) {
  let open = 0;
  for (const { type } of entries) {
    if (type === 'call') open++;
    if (type === 'result' && --open < 0) throw new Error('A tool result answers no call.');
    if (type === 'user' && open > 0) break;
  }
  if (open > 0) throw new Error('A tool call has no result.');
}

function decideReply(prompt: Prompt, emails: readonly string[]): Reply {
  const { question, results } = readTurn(prompt);
  if (results.length > 0) return say(`Results: ${results.join(' and ')}`);
  if (question.startsWith('recall')) {
    const said = prompt.entries.flatMap((entry) => (entry.type === 'user' ? [entry.text] : []));
    const sent = emails.filter((address) => question.split(' ').includes(address)).sort();
    return say(`Heard: ${said.slice(0, -1).join(', ')}. Emails: ${sent.join(', ') || 'none'}.`);
  }
  const parts = callsFor(question, prompt.tools);
  return parts.length > 0 ? { parts } : say(`You said: ${question}`);
}

/** The calls that a question's first word asks for. Frameworks name some tools their own way. */
function callsFor(question: string, tools: readonly string[]): Part[] {
  const [keyword, ...words] = question.split(' ');
  const firstOffered = (choices: Record<string, object>): Part[] =>
    Object.entries(choices)
      .filter(([name]) => tools.includes(name))
      .map(([name, args]) => call(name, args))
      .slice(0, 1);
  const brief = words.join(' ');
  switch (keyword) {
    case 'weather':
      return firstOffered({ get_weather: { city: 'Oslo' } });
    case 'time':
      return firstOffered({ get_time: {} });
    case 'email':
      return words.flatMap((to) => firstOffered({ send_email: { to } }));
    case 'note':
      return firstOffered({
        set_note: { note: brief },
        updateWorkingMemory: { memory: { note: brief } },
      });
    case 'delegate':
      return brief.split(' and ').flatMap((each) =>
        firstOffered({
          task: { subagent_type: 'researcher', description: each },
          'agent-researcher': { prompt: each },
          researcher: { request: each },
        }),
      );
    default:
      return [];
  }
}
