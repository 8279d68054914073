import { expect } from '@playwright/test';
import type { Agent, State } from 'ngx-sortie';
import { test } from '../conformance/headless.js';

/** Every value that a state takes on while the agent runs. */
function statesOf(agent: Agent, read: () => State | undefined): string[] {
  const seen: string[] = [];
  agent.events$.subscribe(() => {
    const { items, total } = read() ?? {};
    const now = `${items} ${total}`;
    if (String(items ?? '') && agent.isLoading() && now !== seen.at(-1)) seen.push(now);
  });
  return seen;
}

for (const size of [0, 40_000]) {
  test(`state() holds what the server held, in a thread of ${size} bytes @server`, async ({
    agents,
  }) => {
    const agent = agents({ assistantId: 'reducers' }).open();
    const seen = statesOf(agent, agent.state);
    await agent.submit({ message: `Count. ${'x'.repeat(size)}` });
    expect(seen.at(-1)).toBe('a,b,c 6');
    expect(['a,b 5', 'a,b,c 6']).toEqual(expect.arrayContaining(seen));
    await agent.submit({ message: 'Again.', state: { total: 100 } });
    expect(agent.state()).toEqual({ items: ['a', 'b', 'c', 'a', 'b', 'c'], total: 112 });
  });
}

test("a child's state() holds what the server held @server", async ({ agents }) => {
  const agent = agents({ assistantId: 'reducers-child' }).open();
  const seen = statesOf(agent, () => [...agent.subagents().values()][0]?.state());
  await agent.submit({ message: 'Go.' });
  // The server does not return `total`, which the root lacks, so it is left out and not guessed.
  expect(seen.at(-1)).toBe('a,b,c undefined');
  expect(['a,b undefined', 'a,b,c undefined']).toEqual(expect.arrayContaining(seen));
});

test("a child's files include those that it was given @server", async ({ agents }) => {
  const agent = await agents({ assistantId: 'research' }).run('write');
  const [child] = agent.subagents().values();
  for (const { state } of [agent, child!]) {
    expect(Object.keys(state()['files'] as object).sort()).toEqual(['/child.md', '/root.md']);
  }
});
