import suggestions from '../../demo/agents/shared/suggestions.json' with { type: 'json' };
import { expect, test } from '../support/test.js';
import { cards, expectStatuses, open } from './page.js';

test('four cards run at once, each with its own child only', async ({ page }) => {
  await page.goto('/');
  // The run is too quick to poll, so the page notes each state that it passes through.
  await page.evaluate(() => {
    const seen = ((window as any).seen = new Set<string>());
    new MutationObserver(() => {
      const count = document.querySelector('[data-testid="dispatch-count"]')?.textContent?.trim();
      const running = document.querySelectorAll('chat-subagent[data-status="running"]').length;
      seen.add(`${count}: ${running} cards`);
    }).observe(document.body, {
      subtree: true,
      childList: true,
      characterData: true,
      attributes: true,
    });
  });
  await page.getByRole('button', { name: suggestions.fourCards.title }).click();

  await expect(page.getByTestId('dispatch-count')).toHaveText('4 dispatched, 0 running');
  expect(await page.evaluate(() => [...(window as any).seen])).toContain(
    '4 dispatched, 4 running: 4 cards',
  );
  await expect(
    page.getByText('Here is what the desk found for KASE and KDEN.').first(),
  ).toBeVisible();

  const facts = ['7,838 ft', '5,434 ft', 'light snow', 'a few high clouds'];
  for (const [index, fact] of facts.entries()) {
    const card = await open(cards(page).nth(index));
    await expect(card).toContainText(fact);
    for (const other of facts.filter((each) => each !== fact)) {
      await expect(card).not.toContainText(other);
    }
  }
  await expect(page.getByText('Pulling the field records for KASE.')).toHaveCount(1);
});

test('field data at KSFO is one card, which folds when it reports', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('button', { name: suggestions.oneCard.title }).click();
  await expectStatuses(cards(page), ['complete']);
  await expect(page.getByTestId('dispatch-count')).toHaveText('1 dispatched, 0 running');
  await expect(cards(page).locator('[aria-expanded]').first()).toHaveAttribute(
    'aria-expanded',
    'false',
  );
  await expect(await open(cards(page))).toContainText('11,870 ft');
});
