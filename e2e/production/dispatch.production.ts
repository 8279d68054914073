import type { Page } from '@playwright/test';
import suggestions from '../../demo/agents/shared/suggestions.json' with { type: 'json' };
import {
  alsoAfterReload,
  button,
  cards,
  CASES,
  counted,
  expectAgent,
  expectStatuses,
  open,
  run,
  texts,
  threadOf,
} from '../langgraph/page.js';
import { expect, send } from '../support/test.js';
import { expectCounting, watchCounting } from './counting.js';
import { runsOf, test } from './test.js';

async function expectFourCards(page: Page) {
  const facts = ['7,838 ft', '5,434 ft', 'light snow', 'a few high clouds'];
  await expectStatuses(cards(page), Array(4).fill('complete'));
  for (const [index, fact] of facts.entries()) {
    const card = await open(cards(page).nth(index));
    await expect(card.locator('chat-tool-call').first()).toBeAttached();
    await expect(card).toContainText(fact);
    for (const other of facts.filter((each) => each !== fact)) {
      await expect(card).not.toContainText(other);
    }
  }
}

test('four cards each hold their own child', async ({ page, openLab }) => {
  await openLab();
  await run(page, suggestions.fourCards.message);
  await alsoAfterReload(page, () => expectFourCards(page));
});

test("a child's children are in its card", async ({ page, openLab }) => {
  await openLab();
  await run(page, suggestions.nested.message);
  await alsoAfterReload(page, async () => {
    const lead = await open(cards(page, 'regional-lead'));
    await expectStatuses(cards(lead), Array(4).fill('complete'));
    await expect(await open(cards(lead).first())).toContainText(
      'Pulling the field records for KASE.',
    );
  });
});

test('an approval waits on its own calls through a reload', async ({ page, openLab }) => {
  await openLab();
  await run(page, suggestions.approval.message, 'suspended');
  const asks = cards(page).locator('chat-tool-call chat-interrupt');
  await alsoAfterReload(page, () => expect(asks).toHaveCount(2));
  await button(asks.first(), 'Approve').click();
  await button(asks.last(), 'Reject').click();
  await button(asks.last(), 'Reject').click();
  await alsoAfterReload(page, async () => {
    await expectStatuses(cards(page), ['complete']);
    await expectAgent(page, 'idle');
    await expect(await open(cards(page))).toContainText(/Not filed: KDEN.*Filed KASE to KDEN/s);
  });
});

test('parallel approvals come back on their own cards', async ({ page, openLab }) => {
  await openLab(CASES);
  await run(page, 'parallel-approvals', 'suspended');
  await page.reload();
  await expect(cards(page).locator('chat-tool-call chat-interrupt')).toContainText([
    'alpha',
    'bravo',
  ]);
  await button(cards(page).last(), 'Approve').click();
  await expectStatuses(cards(page), ['suspended', 'complete']);
  await expectAgent(page, 'suspended');
});

test('a failure names its card, and can be retried', async ({ page, openLab }) => {
  await openLab();
  await run(page, suggestions.failure.message, 'error');
  // Aegra keeps an exception's own text out of its stream.
  await expect(page.getByRole('alert')).toContainText('RuntimeError: execution failed');
  await alsoAfterReload(page, async () => {
    await expectStatuses(cards(page), ['complete', 'error', 'stopped']);
    await expect(page.getByRole('alert')).toBeVisible();
  });
  await button(page, 'Retry').click();
  await expect.poll(() => runsOf(page)).toEqual(['error', 'error']);
  await expectStatuses(cards(page), ['complete', 'error', 'stopped']);
});

test('Stop cancels the run, and the thread goes on', async ({ page, openLab }) => {
  await openLab(CASES);
  await send(page, 'slow');
  await expect(cards(page).first()).toContainText('Alpha counts 1 2 3');
  await button(page, 'Stop').click();
  await run(page, 'Next');
  await alsoAfterReload(page, async () => {
    await expectStatuses(cards(page), ['stopped', 'stopped']);
    expect(await texts(page)).toEqual(['slow', 'Starting.', 'Next', 'You said: Next']);
  });
  expect(await runsOf(page)).toEqual(['interrupted', 'success']);
});

for (const isLong of [false, true]) {
  test(`a reload rejoins the run of a ${isLong ? 'long' : 'short'} thread`, async ({
    page,
    openLab,
  }) => {
    const counting = await watchCounting(page);
    await openLab(CASES);
    await run(page, isLong ? `${'x'.repeat(900)} `.repeat(20) : 'Hi');
    await send(page, 'slow');
    for (const number of [3, 20]) {
      await expect(cards(page).first()).toContainText(` ${number} `);
      await page.reload();
    }
    await expectStatuses(cards(page), ['running', 'running']);
    await expectAgent(page, 'idle');
    expectCounting(counting);
    expect(await texts(page, 1)).toEqual([counted('Bravo')]);
    expect((await texts(page)).slice(2)).toEqual(['slow', 'Starting.', 'All done.']);
    expect(await runsOf(page)).toEqual(['success', 'success']);
  });
}

test('each version of a turn keeps its own cards', async ({ page, openLab }) => {
  const expectTexts = async (...expected: string[]) => {
    await expect.poll(() => texts(page)).toEqual(expected);
    await expectAgent(page, 'idle');
  };
  const edit = (index: number, text: string) =>
    page.evaluate(`agent.edit(agent.messages()[${index}], '${text}')`);
  await openLab(CASES);
  await run(page, 'Hi');
  await run(page, 'one');
  await edit(2, 'two');
  await alsoAfterReload(page, () =>
    expectTexts('Hi', 'You said: Hi', 'two', 'Starting.', 'All done.'),
  );
  await expect(cards(page)).toHaveCount(2);
  await button(page, 'Previous version').click();
  await expectTexts('Hi', 'You said: Hi', 'one', 'Starting.', 'All done.');
  await expect(await open(cards(page))).toContainText('Working on alpha.');
  await edit(0, 'Hello');
  await alsoAfterReload(page, () => expectTexts('Hello', 'You said: Hello'));
});

test('threads are listed, searched, renamed and deleted', async ({ page, openLab }) => {
  const titles = async (query: string) =>
    page.evaluate(
      `agent.threads.list({ query: '${query}' }).then((p) => p.threads.map((t) => t.title))`,
    );
  for (const title of ['Listed first', 'Listed second']) {
    await openLab(CASES);
    await run(page, title);
  }
  expect(await titles('listed')).toEqual(['Listed second', 'Listed first']);
  await page.evaluate(`agent.threads.rename('${threadOf(page)}', 'Listed anew')`);
  expect(await titles('listed')).toEqual(['Listed anew', 'Listed first']);
  await page.evaluate(`agent.threads.delete('${threadOf(page)}')`);
  expect(await titles('listed')).toEqual(['Listed first']);
});

test('a background child outlives its run and a reload, and reports', async ({ page, openLab }) => {
  await openLab();
  await run(page, suggestions.background.message);
  await alsoAfterReload(page, async () => {
    await expectStatuses(cards(page), ['running']);
    await expect(cards(page)).toContainText('Opening the watch on KASE.');
  });
  await expectStatuses(cards(page), ['complete']);
  await expect(await open(cards(page))).toContainText('The watch on KASE is over');
});
