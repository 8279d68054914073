import { AxeBuilder } from '@axe-core/playwright';
import type { Locator, Page } from '@playwright/test';
import { expect, send, test } from '../support/test.js';
import { ask, button } from './support.js';

const WCAG = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

async function expectAccessible(page: Page) {
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    const axe = new AxeBuilder({ page }).setLegacyMode();
    // Only colours differ between the two.
    const scan = colorScheme === 'light' ? axe.withTags(WCAG) : axe.withRules('color-contrast');
    const { violations } = await scan.analyze();
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => [id, html]))).toEqual([]);
  }
}

test('approvals work by keyboard, are announced, and never lose the focus', async ({ page }) => {
  await page.goto('/');
  await ask(page, 'File flight plans from KASE to KDEN and from KDEN to KSFO.');
  await expect(page.locator('chat-announcer')).toContainText(/Dispatched.*Approval needed/);

  await button(page, 'Approve').first().press('Enter');
  await expect(page.locator('chat-interrupt').first()).toBeFocused();
  await button(page, 'Reject').press('Enter');
  await expect(page.locator('chat-interrupt textarea')).toBeFocused();
  await page.keyboard.type('Fog');
  await expectAccessible(page);
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');

  const card = page.locator('chat chat-subagent');
  await expect(card).toHaveAttribute('data-status', 'complete');
  await expect(card.getByRole('button')).toBeFocused();
  await expect(page.locator('chat-announcer')).toContainText(/Not filed.*Fog/);
});

test('rich content fits a phone, and the sidebar is a drawer there', async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto('/');
  await ask(page, 'Explain density altitude and compare every airport on file.');

  await expect(page.getByRole('list', { name: 'Sources' }).getByRole('link')).toHaveCount(2);
  await expect(page.locator('chat-messages img')).toBeVisible();
  await button(page, 'Reasoning').first().click();
  await expect(page.locator('chat-aside sortie-markdown')).not.toBeEmpty();
  const card = page.locator('chat chat-subagent');
  await card.getByRole('button').click();
  await expect(card).toContainText(/\d tokens/);
  await card.locator('chat-tool-call').getByRole('button').click();
  await expect(card.getByRole('button', { name: /^Show more/ })).toBeVisible();
  expect(await page.getByRole('log').evaluate((log) => log.scrollWidth - log.clientWidth)).toBe(0);
  await expectAccessible(page);

  await expect(page.getByTestId('dispatch-count')).toBeHidden();
  await button(page, 'Details').press('Enter');
  await expect(page.getByRole('dialog').getByTestId('dispatch-count')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(button(page, 'Details')).toBeFocused();
});

test('reduced motion stops the spinner, and forced colours keep each state apart', async ({
  page,
}) => {
  const spinner = page.locator('chat-subagent[data-status=running] chat-status-mark i').first();
  const style = (locator: Locator, name: string) =>
    locator.evaluate((element, name) => getComputedStyle(element).getPropertyValue(name), name);
  await page.goto('/');
  await ask(page, 'Hello');
  await button(page, 'Good answer').click();
  await send(page, 'Watch the weather at KASE in the background.');
  await expect(spinner).toHaveCSS('animation-name', /spin/);

  await page.emulateMedia({ reducedMotion: 'reduce', forcedColors: 'active' });
  await expect.poll(() => page.evaluate(() => document.getAnimations().length)).toBe(0);
  expect(await style(spinner, 'border-top-color')).not.toBe(
    await style(spinner, 'border-left-color'),
  );
  const [pressed, other] = [
    button(page, 'Good answer').first(),
    button(page, 'Bad answer').first(),
  ];
  expect(await style(pressed, 'border-top')).not.toBe(await style(other, 'border-top'));
});
