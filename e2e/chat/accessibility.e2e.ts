import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { expect, test } from '../support/test.js';
import { ask, button, settled } from './support.js';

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

test("a component collects a browser tool's answer, after a reload too", async ({ page }) => {
  await page.goto('/');
  await ask(page, 'Let me choose a runway at KDEN.');
  await page.reload();
  await page.locator('chat-tool-call chat-interrupt-outlet').getByRole('button').first().click();
  await expect(page.locator('chat-message').last()).toContainText('Runway choice noted');
  await settled(page);
  await expect(page.locator('chat-tool-call')).toHaveAttribute('data-status', 'complete');
});
