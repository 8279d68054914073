import suggestions from '../../demo/agents/shared/suggestions.json' with { type: 'json' };
import { expect, send, test } from '../support/test.js';
import {
  alsoAfterReload,
  button,
  cards,
  expectAgent,
  expectStatuses,
  open,
  run,
  texts,
  threadOf,
} from './page.js';

test('a watch outlives its run and a reload, takes an update, and reports', async ({
  page,
  openLab,
  servers,
}) => {
  await openLab();
  await run(page, suggestions.background.message);
  await alsoAfterReload(page, async () => {
    await expectStatuses(cards(page), ['running']);
    await expect(cards(page)).toContainText('Opening the watch on KASE.');
    await expectAgent(page, 'idle');
  });

  await run(page, 'Switch the watch to Denver.');
  // A background deep agent reports by starting a run on its parent's thread, as this does.
  const notification = {
    role: 'user',
    content: 'Hello',
    additional_kwargs: { deepagents_notification: {} },
  };
  const before = (await texts(page)).length;
  await page.request.post(`${servers.graph}/threads/${threadOf(page)}/runs`, {
    data: { assistant_id: 'dispatch', input: { messages: [notification] } },
  });
  await expect(cards(page)).toContainText('Opening the watch on KDEN.');
  await alsoAfterReload(page, async () => {
    await expectStatuses(cards(page), ['complete']);
    await expect(await open(cards(page))).toContainText('The watch on KDEN is over');
    await expect.poll(async () => (await texts(page)).length).toBeGreaterThan(before);
    await expect(page.locator('chat-message[data-role="user"]:not(chat-subagent *)')).toHaveCount(
      2,
    );
  });
});

test('a watch stops alone', async ({ page, openLab }) => {
  await openLab();
  await run(page, suggestions.background.message);
  await expect(cards(page)).toContainText('Opening the watch on KASE.');
  await send(page, suggestions.oneCard.message);
  const cancelled = page.waitForResponse(/\/cancel/);
  await button(cards(page).first(), 'Stop weather-watch').click();
  await cancelled;
  await alsoAfterReload(page, () => expectStatuses(cards(page), ['stopped', 'complete']));
});

test('a background approval waits through other turns and a reload, and goes to its own thread', async ({
  page,
  openLab,
}) => {
  await openLab({ assistantId: 'foreman' });
  await run(page, 'start');
  await expectStatuses(cards(page), ['suspended']);
  await run(page, 'Meanwhile');
  await alsoAfterReload(page, async () => {
    await expect(cards(page).locator('chat-tool-call chat-interrupt')).toBeVisible();
    await expectAgent(page, 'idle');
  });
  await button(page, 'Approve').click();
  await alsoAfterReload(page, async () => {
    await expectStatuses(cards(page), ['complete']);
    await expect(await open(cards(page))).toContainText('Results: Published alpha.');
  });
});
