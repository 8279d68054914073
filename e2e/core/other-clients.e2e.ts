import { expect } from '@playwright/test';
import type { Agent } from 'ngx-sortie';
import { outline, test } from '../conformance/headless.js';
import { call } from './meter.js';

const userTexts = (agent: Agent) =>
  agent.messages().flatMap((message) => (message.role === 'user' ? message.text() : []));

/** Runs turns as a client that notes nothing would. */
async function write(assistant: string, ...turns: string[]): Promise<string> {
  const { thread_id: id } = await call('/threads', {});
  for (const content of turns) await turn(id, assistant, content);
  return id;
}

const turn = (threadId: string, assistant_id: string, content: string, more = {}, id?: string) =>
  call(`/threads/${threadId}/runs/wait`, {
    assistant_id,
    input: { messages: [{ id, type: 'human', content }] },
    ...more,
  });

/** Gives every page of a history one checkpoint at most, as a server with a size limit does. */
const shortPages: typeof fetch = (url, init) =>
  String(url).endsWith('/history')
    ? fetch(url, { ...init, body: JSON.stringify({ ...JSON.parse(String(init?.body)), limit: 1 }) })
    : fetch(url, init);

for (const [assistantId, message, reports] of [
  ['cases', 'same-description', ['I am call_first.', 'I am call_second.']],
  ['wrapped', 'two', ['Alpha is handled.', 'Bravo is handled.']],
  ['batched', 'same-description', ['I am call_first.', 'I am call_second.']],
] as const) {
  test(`the cards of an early turn on ${assistantId} open @server`, async ({ agents }) => {
    const pages = agents({ assistantId });
    const id = await write(assistantId, 'Hello', message, 'Thanks', 'Bye');
    const agent = await pages.reload(pages.open(id));
    const cards = [...agent.subagents().values()];
    expect(cards.map((card) => card.messages().at(-1)?.text())).toEqual(reports);
    pages.assertNoWarnings();
  });
}

test('subagent nodes get their cards, through short pages of history @server', async ({
  agents,
}) => {
  const subagentNodes = ['researcher', 'analyst'];
  const pages = agents({ assistantId: 'routed', subagentNodes, fetch: shortPages });
  const live = pages.open();
  for (const message of ['parallel', 'sequence']) await live.submit({ message });
  const agent = await pages.reload(pages.open(await write('routed', 'parallel', 'sequence')));
  expect(outline(agent).toSorted()).toEqual(outline(live).toSorted());
  expect(userTexts(agent)).toEqual(['parallel', 'sequence']);
});

test('a turn in the middle can be edited, and the old branch stays whole @server', async ({
  agents,
}) => {
  const pages = agents({ assistantId: 'cases' });
  const first = await pages.settle(pages.open(await write('cases', 'A', 'B', 'C')));
  await first.edit(first.messages()[2]!, 'Other');
  const agent = await pages.reload(first);
  expect(userTexts(agent)).toEqual(['A', 'Other']);
  await agent.switchBranch(agent.messages()[2]!, 0);
  expect(userTexts(agent)).toEqual(['A', 'B', 'C']);
});

test('version 1 branches open whole, and take more versions @server', async ({ agents }) => {
  // These are the requests that release 0.1.0 makes for two turns and an edit of the second.
  const { thread_id: id } = await call('/threads', { metadata: { graph_id: 'cases', title: 'A' } });
  const [a, b, c] = [1, 2, 3].map(() => crypto.randomUUID());
  const tagged = (sortie_turn: unknown) => ({
    metadata: { sortie_turn },
    config: { metadata: { sortie_turn } },
  });
  const head = async () => (await call(`/threads/${id}/state`)).checkpoint.checkpoint_id;
  await turn(id, 'cases', 'A', tagged(a), a);
  const checkpoint = { checkpoint_id: await head(), checkpoint_ns: '' };
  await turn(id, 'cases', 'one', tagged(b), b);
  const sortie_branches = { version: 1, groups: [[b, c]], heads: { [b!]: await head() } };
  await turn(id, 'cases', 'C', { ...tagged(c), checkpoint }, c);
  await call(`/threads/${id}`, { metadata: { sortie_branches } }, 'PATCH');

  const pages = agents({ assistantId: 'cases' });
  const first = await pages.settle(pages.open(id));
  await first.submit({ message: 'After C' });
  await first.edit(first.messages()[2]!, 'D');
  const agent = await pages.reload(first);
  const show = async (index: number) => {
    await agent.switchBranch(agent.messages()[2]!, index);
    return userTexts(agent);
  };
  expect(agent.messages()[2]!.branch()).toEqual({ index: 2, count: 3 });
  expect(await show(1)).toEqual(['A', 'C', 'After C']);
  expect(await show(0)).toEqual(['A', 'one']);
  const [card] = agent.subagents().values();
  await card!.load();
  expect(card!.messages().at(-1)!.text()).toBe('Alpha is handled.');
  expect(await show(2)).toEqual(['A', 'D']);
});
