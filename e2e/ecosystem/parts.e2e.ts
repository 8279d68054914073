import { alsoAfterReload, button, cards, open, run } from '../langgraph/page.js';
import { expect, send, test } from '../support/test.js';
import { expectAccessible, graph } from './lab.js';

test.use({ reducedMotion: 'reduce' });

test("a tool's progress is a live line, and its component stays @server", async ({
  page,
  openLab,
}) => {
  await openLab(graph('writer'));
  // Each line is brief, so the page notes them as they come.
  const seen = await page.evaluateHandle(() => {
    const texts = new Set<string>();
    new MutationObserver(() => {
      for (const line of document.querySelectorAll('chat-progress:not([hidden])')) {
        texts.add(`${line.closest('chat-subagent') ? 'card' : 'root'}: ${line.textContent}`);
      }
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
    return texts;
  });
  await send(page, 'Survey slowly');
  await expect(page.getByRole('log')).toContainText('Both fields are surveyed.', {
    timeout: 45_000,
  });
  expect(await seen.evaluate((texts) => [...texts])).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/^root: .*KASE/),
      expect.stringMatching(/^card: .*KDEN/),
    ]),
  );

  await alsoAfterReload(page, async () => {
    await open(cards(page));
    const components = page.locator('chat-data-part');
    await expect(components).toHaveText([/gauge.*KDEN.*12/, /gauge.*KASE.*12/]);
    await expect(cards(page).locator(components)).toHaveCount(1);
    await expect(page.locator('chat-progress:not([hidden])')).toHaveCount(0);
  });
  await expectAccessible(page);
});

test('an opened call shows the agent that its tool ran @server', async ({ page, openLab }) => {
  await openLab(graph('agent-tool'));
  await run(page, 'Aspen?');
  await alsoAfterReload(page, async () => {
    const call = await open(page.locator('chat-tool-call[data-name="ask_expert"]'));
    await expect(call.locator('chat-tool-call')).toHaveAttribute('data-name', 'look_up');
    await expect(cards(page)).toHaveCount(0);
  });
  await expectAccessible(page);
});

test('the messages behind a summary can be loaded @server', async ({ page, openLab }) => {
  await openLab(graph('summarized'));
  for (const message of ['One', 'Two', 'Three']) await run(page, message);
  await page.reload();
  await button(page, 'Load them').click();
  await expect(page.locator('[data-role="user"] chat-parts')).toHaveText(['One', 'Two', 'Three']);
  await expect(page.locator('chat-earlier')).toHaveCount(0);
});
