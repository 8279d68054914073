import { expect } from '@playwright/test';
import type { Agent } from 'ngx-sortie';
import { test } from '../conformance/headless.js';

const answerOf = (agent: Agent) => JSON.parse(agent.messages().at(-1)!.text());

test('context and metadata are read for each turn, and a message can override them @server', async ({
  agents,
}) => {
  let airline = 'Alpine';
  const options = { context: () => ({ airline }), metadata: { shift: 'day' } };
  const agent = await agents({ assistantId: 'contextual', ...options }).run('Who?');
  expect(answerOf(agent)).toMatchObject({ airline: 'Alpine', shift: 'day' });
  airline = 'Coastal';
  await agent.submit({ message: 'Now?', metadata: { shift: 'night' } });
  expect(answerOf(agent)).toMatchObject({ airline: 'Coastal', shift: 'night' });
});

test('config reaches the graph @server', async ({ agents }) => {
  // The Python server fills the context from `configurable`, and refuses to be given both.
  const { metadata } = test.info().config;
  const context = metadata['language'] === 'python' ? undefined : { airline: 'Alpine' };
  const config = { configurable: { desk: 'west', airline: 'Alpine' } };
  const agent = await agents({ assistantId: 'contextual', config, context }).run('Who?');
  expect(answerOf(agent)).toMatchObject({ airline: 'Alpine', desk: 'west' });
});

test("a resume keeps its turn's context, also after a reload @server", async ({ agents }) => {
  const pages = agents({ assistantId: 'contextual', context: { airline: 'Default' } });
  const first = pages.open();
  await first.submit({ message: 'ask', context: { airline: 'Chosen' } });
  const agent = await pages.reload(first);
  await agent.resume({ [agent.interrupts()[0]!.id]: { type: 'value', value: 'yes' } });
  expect(answerOf(agent)).toMatchObject({ airline: 'Chosen' });
});
