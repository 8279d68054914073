import type { Page } from '@playwright/test';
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

for (const isLong of [false, true]) {
  test.describe(isLong ? 'in a long thread' : 'in a short thread', () => {
    /** A thread past 16 kB streams only deltas. */
    async function begin(page: Page) {
      if (!isLong) return () => texts(page);
      await page.evaluate(() =>
        (window as any).agent.submit({
          message: 'Hello',
          attachments: [
            { name: 'log.txt', mimeType: 'text/plain', url: `data:,${'x'.repeat(17_000)}` },
          ],
        }),
      );
      return async () => (await texts(page)).slice(2);
    }

    test('a deep agent used as a node keeps its cards and approvals', async ({ page, openLab }) => {
      await openLab({ assistantId: 'wrapped' });
      const said = await begin(page);
      await run(page, 'gated-and-free', 'suspended');
      await alsoAfterReload(page, async () => {
        await expect(cards(page).locator('chat-tool-call chat-interrupt')).toBeVisible();
        expect(await said()).toEqual(['gated-and-free', 'Starting.']);
      });
      await button(page, 'Approve').click();
      await alsoAfterReload(page, async () => {
        await expectStatuses(cards(page), ['complete']);
        await expectAgent(page, 'idle');
        await expect(await open(cards(page))).toContainText('Clerk here.');
        expect(await said()).toEqual(['gated-and-free', 'Starting.', 'All done.']);
      });
    });

    test('a plain graph shows its answer once, also after Retry, and nothing private', async ({
      page,
      openLab,
    }) => {
      await openLab({ assistantId: 'plain' });
      const said = await begin(page);
      await run(page, 'flaky', 'error');
      await button(page, 'Retry').click();
      await expectAgent(page, 'idle');
      expect(await said()).toEqual(['flaky', 'You said: flaky']);
    });
  });
}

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
