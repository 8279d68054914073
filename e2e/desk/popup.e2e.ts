import { expect, send, test } from '../support/test.js';
import { button, composer, DESKTOP, PHONE, transcript } from './desk.js';

test('the popup works by keyboard, and its run goes on in the cards of the page', async ({
  page,
}) => {
  const launcher = button(page, /^Open chat/);
  await page.setViewportSize(DESKTOP);
  await page.goto('/popup');
  await launcher.press('Enter');
  await expect(composer(page)).toBeFocused();
  await expect(page.getByRole('dialog', { name: 'Dispatch desk' })).toBeInViewport({ ratio: 1 });
  await send(page, 'File a flight plan from KASE to KDEN.');
  await page.keyboard.insertText('And then');
  await page.keyboard.press('Escape');
  await expect(launcher).toBeFocused();
  await expect(launcher).toHaveAccessibleName(/needs your answer/);

  const card = page.locator('chat-subagents chat-subagent');
  await card.getByRole('button', { name: 'Approve' }).click();
  await expect(card).toHaveAttribute('data-status', 'complete');
  await launcher.click();
  await expect(
    transcript(page)
      .getByText(/Filed KASE to KDEN/)
      .last(),
  ).toBeInViewport();
  await expect(composer(page)).toHaveValue('And then');
});

test('on a phone the popup fills the screen and keeps the focus', async ({ page }) => {
  await page.setViewportSize(PHONE);
  await page.goto('/popup');
  await button(page, 'Open chat').click();
  const dialog = page.getByRole('dialog');
  await expect.poll(() => dialog.boundingBox()).toEqual({ x: 0, y: 0, ...PHONE });
  for (let presses = 0; presses < 10; presses++) {
    await page.keyboard.press('Tab');
    await expect(dialog.locator(':focus')).toHaveCount(1);
  }
  await button(page, 'Close chat').click();
  await expect(button(page, 'Open chat')).toBeFocused();
});
