import { expect, test } from '../support/test.js';
import {
  alsoAfterReload,
  button,
  cards,
  expectAgent,
  expectStatuses,
  open,
  run,
  texts,
} from './page.js';

test('a deep agent used as a node keeps its cards and approvals', async ({ page, openLab }) => {
  await openLab({ assistantId: 'wrapped' });
  await run(page, 'gated-and-free', 'suspended');
  await alsoAfterReload(page, async () => {
    await expect(cards(page).locator('chat-tool-call chat-interrupt')).toBeVisible();
    expect(await texts(page)).toEqual(['gated-and-free', 'Starting.']);
  });
  await button(page, 'Approve').click();
  await alsoAfterReload(page, async () => {
    await expectStatuses(cards(page), ['complete']);
    await expectAgent(page, 'idle');
    await expect(await open(cards(page))).toContainText('Clerk here.');
    expect(await texts(page)).toEqual(['gated-and-free', 'Starting.', 'All done.']);
  });
});

test('a plain graph shows its answer once, also after Retry, and its own graph on a card', async ({
  page,
  openLab,
}) => {
  await openLab({ assistantId: 'plain' });
  await run(page, 'flaky', 'error');
  await button(page, 'Retry').click();
  await expectAgent(page, 'idle');
  expect((await texts(page)).filter(Boolean)).toEqual(['flaky', 'You said: flaky']);
  expect(await texts(page, 0)).toEqual(['Private musing.']);
});

test('a static breakpoint waits, also after a reload, and goes on', async ({ page, openLab }) => {
  await openLab({ assistantId: 'pausing' });
  await run(page, 'index-zero', 'suspended');
  await page.reload();
  await expectAgent(page, 'suspended');
  await button(page, 'Continue').click();
  await expectAgent(page, 'idle');
  await (await open(page.locator('chat-tool-calls'))).waitFor();
  await expectStatuses(page.locator('chat-tool-call'), ['complete', 'complete']);
});
