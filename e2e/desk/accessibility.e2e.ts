import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { expect, send, test } from '../support/test.js';
import { ask, button, DESKTOP, PHONE, transcript } from './desk.js';

test.use({ viewport: DESKTOP, reducedMotion: 'reduce' });

/** Runs every rule in the light theme. The dark one changes only colours, so it gets their rules. */
async function audit(page: Page, state: string) {
  for (const scheme of ['light', 'dark']) {
    await page.evaluate(
      (value) => document.documentElement.style.setProperty('--sortie-color-scheme', value),
      scheme,
    );
    const axe = new AxeBuilder({ page }).setLegacyMode().options({
      resultTypes: ['violations'],
      rules: { 'target-size': { enabled: scheme === 'light' } },
    });
    if (scheme === 'dark') axe.withRules(['color-contrast', 'link-in-text-block']);
    const found = (await axe.analyze()).violations.flatMap(({ id, nodes }) =>
      nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
    );
    expect.soft(found, `${state}, ${scheme}`).toEqual([]);
  }
}

test('axe: the welcome, panels, thread forms, code and inspector', async ({ page }) => {
  await page.goto('/');
  await expect(page.getByTestId('model')).toBeVisible();
  await audit(page, 'welcome');

  await ask(page, 'Write a briefing for KASE.', 'is ready');
  await button(page, 'Close workspace').click();
  await transcript(page)
    .getByRole('button', { name: /^briefing-writer/ })
    .click();
  const row = page.locator('chat-thread-row.current');
  await row.hover();
  await row.getByRole('button', { name: /^Rename/ }).click();
  await audit(page, 'panels, an open card and renaming');
  await page.keyboard.press('Escape');
  await row.getByRole('button', { name: /^Delete/ }).click();
  await audit(page, 'deleting');

  await button(page, 'Inspector').click();
  await audit(page, 'inspector');
  await button(page, 'Code').click();
  await expect(page.locator('desk-code pre [class*=keyword]').first()).toBeVisible();
  await audit(page, 'code');
});

test('axe: rich content, approvals, questions and failures', async ({ page }) => {
  await page.setViewportSize({ ...DESKTOP, height: 1800 });
  await page.goto('/');
  for (const [message, reply] of [
    ['Explain density altitude and compare every airport on file.', 'KTEX'],
    ['File flight plans from KASE to KDEN and from KDEN to KSFO.', 'Approve'],
    ['Ask me for an alternate.', 'One question first'],
    ['Check NOTAMs, field data and the outlook at KDEN.', 'not responding'],
  ] as const) {
    await button(page, 'New chat').click();
    await ask(page, message, reply);
    await audit(page, message);
  }
});

test('axe: nested, planned, running and stopped cards, and a queue', async ({ page }) => {
  await page.setViewportSize({ ...DESKTOP, height: 1800 });
  await page.goto('/tanstack');
  await ask(page, 'Route a briefing for KASE.', 'briefing-writer');
  await ask(page, 'Have the regional lead survey the weather at KASE and KEGE.', 'regional-lead');
  await transcript(page)
    .getByRole('button', { name: /^regional-lead/ })
    .click();
  await send(page, 'Wait for the radar.');
  await expect(transcript(page)).toContainText('Waiting for the next sweep');
  await send(page, 'Draw a chart of field elevations.');
  await audit(page, 'running');
  await page.locator('chat-composer').getByRole('button', { name: 'Stop', exact: true }).click();
  await audit(page, 'stopped');
});

test('axe: the drawers and the popup on a phone', async ({ page }) => {
  await page.setViewportSize(PHONE);
  await page.goto('/');
  await ask(page, 'Let me choose a runway at KDEN.', 'Choose a runway at KDEN');
  await audit(page, 'runway picker');
  for (const drawer of ['Chats', 'Details']) {
    await button(page, drawer).click();
    await audit(page, drawer);
    await button(page, 'Close panel').click();
  }
  await page.getByRole('link', { name: 'Popup' }).click();
  await button(page, /^KASE/).click();
  await expect(page.getByTestId('weather-reading')).toBeVisible();
  await audit(page, 'board');
  await button(page, 'Open chat').click();
  await audit(page, 'popup');
});
