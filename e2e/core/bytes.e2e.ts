import { expect } from '@playwright/test';
import { loadAll, outline, test } from '../conformance/headless.js';
import { Meter, sizeOf } from './meter.js';

const photo = (bytes: number) => ({
  name: 'ramp.png',
  mimeType: 'image/png',
  url: `data:image/png;base64,${Buffer.alloc(bytes, 'ramp').toString('base64')}`,
});

test('a child that reads 400 kB in 100 calls costs under 1.6 MB @server', async ({ agents }) => {
  const meter = new Meter();
  const agent = agents({ assistantId: 'research', fetch: meter.fetch }).open();
  const bytes = await meter.measure('research turn', () =>
    agent.submit({ message: 'research 1 100 4' }),
  );
  expect(outline(agent).filter((line) => /read_page.* complete/.test(line))).toHaveLength(100);
  expect(bytes).toBeLessThan(1_600_000);
});

test('a turn does not download the photo that it sent @server', async ({ agents }) => {
  const meter = new Meter();
  const agent = agents({ assistantId: 'research', fetch: meter.fetch }).open();
  const submission = { message: 'research 2 1 1', attachments: [photo(5e6)] };
  const bytes = await meter.measure('turn with a 5 MB photo', () => agent.submit(submission));
  expect([agent.status(), agent.subagents().size]).toEqual(['idle', 2]);
  expect(bytes).toBeLessThan(150_000);
});

test('a 2 MB thread is downloaded once to open, and once to regenerate @server', async ({
  agents,
}) => {
  const meter = new Meter();
  const pages = agents({ assistantId: 'research', fetch: meter.fetch });
  const first = pages.open();
  await first.submit({ message: 'Hello', attachments: [photo(1.5e6)] });
  const turn = await meter.measure('turn in a 2 MB thread', () =>
    first.submit({ message: 'research 3 2 1' }),
  );
  await first.submit({ message: 'Thanks' });
  const copy = await sizeOf(first.threadId());
  expect(turn).toBeLessThan(copy / 10);

  let agent = first;
  const opening = await meter.measure('opening it', async () => {
    agent = await pages.settle(pages.open(first.threadId()));
  });
  expect(opening).toBeLessThan(copy * 1.01);
  expect(await meter.measure('opening three cards', () => loadAll(agent))).toBeLessThan(copy / 50);
  expect(outline(agent)).toEqual(outline(first));

  // It would follow the other page's run, and the meter would count that too.
  first.switchThread(null);
  const again = await meter.measure('regenerating', () =>
    agent.regenerate(agent.messages().at(-1)!),
  );
  expect(agent.messages().at(-2)!.branch()).toEqual({ index: 1, count: 2 });
  expect(again).toBeLessThan(copy * 1.03);
});

test('a thread with subagent nodes opens without its history @server', async ({ agents }) => {
  const meter = new Meter();
  const subagentNodes = ['researcher', 'analyst'];
  const pages = agents({ assistantId: 'routed', subagentNodes, fetch: meter.fetch });
  const first = pages.open();
  for (const message of ['parallel', 'steps', 'sequence']) await first.submit({ message });
  let agent = first;
  const bytes = await meter.measure('opening a routed thread', async () => {
    agent = await pages.settle(pages.open(first.threadId()));
  });
  expect(bytes).toBeLessThan(2 * (await sizeOf(first.threadId())));
  await loadAll(agent);
  expect(outline(agent)).toEqual(outline(first));
});
