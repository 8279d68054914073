import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { HOST, startGraphServer } from '../../demo/scripts/servers.js';
import { expect, test } from '../support/test.js';
import { play } from './play.js';

/** Delegates if it can, otherwise looks up, and repeats any tool result. */
function reply({ messages, tools }: any) {
  const last = messages.at(-1);
  if (last.role === 'tool') return { content: `Heard: ${last.content}` };
  const [name, args] = tools.some((tool: any) => tool.function.name === 'task')
    ? ['task', { subagent_type: 'field-researcher', description: 'Elevation of KSFO' }]
    : ['lookup_field_elevation', { airport: 'ksfo' }];
  const call = { name, arguments: JSON.stringify(args) };
  return { tool_calls: [{ index: 0, id: `call_${name}`, type: 'function', function: call }] };
}

test('SORTIE_MODEL puts every agent on the provider, unless a run picks another @server', async ({
  servers: { language },
}) => {
  const requests: string[] = [];
  const provider = createServer(async (request, response) => {
    const body: any = await json(request);
    requests.push(`${request.url} ${request.headers.authorization} ${body.model}`);
    const choices = [
      { index: 0, delta: { role: 'assistant', ...reply(body) }, finish_reason: 'stop' },
    ];
    const chunk = { id: `chat-${requests.length}`, object: 'chat.completion.chunk', choices };
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
  });
  await once(provider.listen(0, HOST), 'listening');
  const base = `http://${HOST}:${(provider.address() as AddressInfo).port}/v1`;
  const server = await startGraphServer({
    language,
    // Python's client prefers OPENAI_API_BASE, so one left in the environment must not win.
    env: {
      SORTIE_TOKEN_MS: '0',
      SORTIE_MODEL: 'openai:local',
      OPENAI_API_KEY: 'test',
      OPENAI_BASE_URL: base,
      OPENAI_API_BASE: base,
    },
  });

  try {
    const { messages } = await play(server.url, { assistantId: 'dispatch', turns: ['Go.'] });
    expect(messages.at(-1).content).toBe(
      'Heard: Heard: {"airport":"KSFO","name":"San Francisco International","elevation":"13 ft"}',
    );
    expect(requests).toEqual(Array(4).fill('/v1/chat/completions Bearer test local'));
    const desk = await fetch(`${server.url}/desk`);
    expect(await desk.json()).toEqual({
      model: 'openai:local',
      models: ['openai:local', 'built-in', 'built-in-radio'],
      server: language,
    });

    // The choice holds at every depth, and no other name reaches the provider.
    const survey = (model: string) =>
      play(server.url, {
        assistantId: 'dispatch',
        turns: ['Have the regional lead survey KASE.'],
        context: { model },
      });
    expect(JSON.stringify((await survey('built-in')).messages)).toContain('7,838 ft');
    expect(JSON.stringify((await survey('openai:other')).runs)).toContain('The desk has no model');
    expect(requests).toHaveLength(4);
  } finally {
    await server.stop();
    provider.close();
  }
});
