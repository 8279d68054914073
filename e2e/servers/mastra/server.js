// A Mastra agent on @ag-ui/mastra, which leaves the HTTP route to the app.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { MastraAgent } from '@ag-ui/mastra';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { Mastra } from '@mastra/core';
import { Agent } from '@mastra/core/agent';
import { InMemoryStore } from '@mastra/core/storage';
import { createTool } from '@mastra/core/tools';
import { Memory } from '@mastra/memory';
import { z } from 'zod';

const { MOCK_URL, PORT } = process.env;
const model = createOpenAICompatible({ name: 'mock', baseURL: `${MOCK_URL}/v1` })('mock');

const get_weather = createTool({
  id: 'get_weather',
  description: 'Gives the weather in a city.',
  inputSchema: z.object({ city: z.string() }),
  execute: async ({ city }) => `Sunny in ${city}`,
});

const send_email = createTool({
  id: 'send_email',
  description: 'Sends an email.',
  inputSchema: z.object({ to: z.string() }),
  requireApproval: true,
  async execute({ to }) {
    await fetch(`${MOCK_URL}/emails`, { method: 'POST', body: to });
    return `Sent to ${to}`;
  },
});

const named = (id) => ({ id, name: id, description: id, instructions: 'Help.', model });
const storage = new InMemoryStore();
const workingMemory = { enabled: true, scope: 'thread', schema: z.object({ note: z.string() }) };
const desk = new Agent({
  ...named('desk'),
  tools: { get_weather, send_email },
  agents: { researcher: new Agent({ ...named('researcher'), tools: { get_weather } }) },
  memory: new Memory({ storage, options: { lastMessages: 50, workingMemory } }),
});
const mastra = new Mastra({ storage, logger: false, agents: { desk } });

createServer(async (request, response) => {
  if (request.method !== 'POST') return response.writeHead(405).end();
  const input = await json(request);
  const send = (event) => response.write(`data: ${JSON.stringify(event)}\n\n`);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  const agent = new MastraAgent({
    agentId: 'desk',
    agent: mastra.getAgent('desk'),
    resourceId: 'tester',
    subagentVisibility: 'attributed',
  });
  const run = agent.run(input).subscribe({
    next: send,
    error: ({ message }) => send({ type: 'RUN_ERROR', message }),
  });
  run.add(() => response.end());
  response.on('close', () => run.unsubscribe());
}).listen(Number(PORT), '127.0.0.1', () => console.log(`Mastra running on ${PORT}`));
