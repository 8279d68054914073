import suggestions from '../../demo/agents/shared/suggestions.json' with { type: 'json' };
import { expect, send, test } from '../support/test.js';
import {
  alsoAfterReload,
  button,
  cards,
  CASES,
  expectAgent,
  expectStatuses,
  open,
  run,
  texts,
} from './page.js';

const TWO = ['Alpha is handled.', 'Bravo is handled.'];
const TWINS = ['I am call_first.', 'I am call_second.'];
const RENAMED = {
  assistantId: 'renamed',
  subagentTools: { delegate: { nameArg: 'agent', descriptionArg: 'brief' } },
};
const ROUTED = { assistantId: 'routed', subagentNodes: ['researcher', 'analyst'] };

const scenarios: [config: { assistantId: string }, message: string, reports: string[]][] = [
  [CASES, 'same-description', TWINS],
  [CASES, 'rewritten', TWO],
  [CASES, 'fork', ['The fork is done.']],
  [CASES, 'tool-graph', ['Alpha is handled.']],
  [RENAMED, 'same-description', TWINS],
  [{ assistantId: 'batched' }, 'same-description', TWINS],
  [ROUTED, 'parallel', [...TWO, 'Charlie is handled.']],
  [ROUTED, 'steps', [...TWO, 'Charlie is handled.']],
  [ROUTED, 'sequence', ['The first stage is done.', 'The second stage is done.']],
];

for (const [config, message, reports] of scenarios) {
  test(`${config.assistantId}, ${message}: each card has its own child`, async ({
    page,
    openLab,
  }) => {
    await openLab(config);
    await run(page, message);
    await alsoAfterReload(page, async () => {
      await expectStatuses(
        cards(page),
        reports.map(() => 'complete'),
      );
      for (const [index, report] of reports.entries()) {
        await expect(
          (await open(cards(page).nth(index))).locator('chat-message').last(),
        ).toContainText(report);
        expect(await texts(page, index)).not.toContain(message);
      }
      const root = (await texts(page)).filter((text) => text && text !== 'Starting.');
      expect(root).toEqual([message, 'All done.']);
      await expect(page.getByText('Private musing.')).toHaveCount(0);
    });
  });
}

test('a description that repeats after a reload leaves the old card alone', async ({
  page,
  openLab,
}) => {
  await openLab(CASES);
  await run(page, 'one');
  await page.reload();
  await expectAgent(page, 'idle');
  await run(page, 'one');
  await expectStatuses(cards(page), ['complete', 'complete']);
  const transcript = ['Working on alpha.', 'Alpha is handled.'];
  expect([await texts(page, 0), await texts(page, 1)]).toEqual([[], transcript]);
  await open(cards(page).first());
  await expect.poll(() => texts(page, 0)).toEqual(transcript);
});

test('a lead shows its team as cards in its card, also when reloaded in mid-run', async ({
  page,
  openLab,
}) => {
  await openLab();
  await send(page, suggestions.nested.message);
  await expect(cards(page, 'regional-lead')).toBeVisible();
  await page.reload();
  await alsoAfterReload(page, async () => {
    await expectAgent(page, 'idle');
    const lead = await open(cards(page, 'regional-lead'));
    await expectStatuses(cards(lead), Array(4).fill('complete'));
    const team = await open(cards(lead).first());
    await expect(team.getByText('Pulling the field records for KASE.')).toHaveCount(1);
    await expect(team).toContainText('7,838 ft');
  });
});

test('a failed child shows its error, beside a complete and a stopped one', async ({
  page,
  openLab,
}) => {
  const expectCards = async () => {
    await expectStatuses(cards(page), ['complete', 'error', 'stopped']);
    await expect(await open(cards(page).nth(1))).toContainText(
      'The NOTAM service is not responding.',
    );
  };
  await openLab();
  await send(page, suggestions.failure.message);
  await expect(cards(page)).toHaveCount(3);
  await page.reload();
  await alsoAfterReload(page, async () => {
    await expectCards();
    await expect(button(page, 'Retry')).toBeVisible();
  });

  // The next turn patches all three calls as cancelled.
  await run(page, 'Hello');
  await alsoAfterReload(page, expectCards);
});

test('a card whose transcript the server refuses shows its brief and result', async ({
  page,
  openLab,
}) => {
  await openLab(CASES);
  await run(page, 'one');
  await page.route(/\/(checkpoint|history)$/, (route) =>
    route.request().postData()!.includes('tools:')
      ? route.fulfill({ status: 400, body: 'Subgraph tools not found' })
      : route.continue(),
  );
  await page.reload();
  const card = await open(cards(page));
  for (const text of ['Handle alpha.', 'Alpha is handled.', 'not available']) {
    await expect(card).toContainText(text);
  }
});

test('summarization keeps the earlier turns behind a divider', async ({ page, openLab }) => {
  const asked = page.locator('chat-message[data-role="user"]');
  await openLab({ assistantId: 'summarizing' });
  for (const message of ['first', 'second', 'third']) await run(page, message);
  await expect(page.getByText('Earlier messages were summarized')).toBeVisible();
  await expect(asked).toContainText(['first', 'second', 'third']);

  await page.reload();
  await expect(asked).toContainText(['third']);
  await page.evaluate(() => (window as any).agent.loadEarlier());
  await expect(asked).toContainText(['first', 'second', 'third']);
  await expect(asked).toHaveCount(3);
});
