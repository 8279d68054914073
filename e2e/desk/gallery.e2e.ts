import { expectAccessible } from '../ecosystem/lab.js';
import { alsoAfterReload, cards, expectStatuses, open } from '../langgraph/page.js';
import { expect, test } from '../support/test.js';
import { ask, PHONE, transcript } from './desk.js';

test.use({ reducedMotion: 'reduce' });

test('the gallery opens on a supervisor and its specialists @server', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('link', { name: 'Gallery' }).click();
  await expect(page.getByRole('heading', { name: 'Supervisor' })).toBeVisible();
  await ask(page, 'Can we land?', 'File an alternate.');
  await alsoAfterReload(page, async () => {
    await expect(page.locator('.speaker')).toHaveText(['surveyor', 'forecaster', 'supervisor']);
    await expect(page.locator('chat-handoff')).toHaveText(
      ['surveyor', 'supervisor', 'forecaster', 'supervisor'].map((name) => `Handed to ${name}`),
    );
    await expectStatuses(page.locator('chat-tool-call'), ['complete', 'complete']);
  });
  await expectAccessible(page);
});

test('the swarm goes on with whoever spoke last @server', async ({ page }) => {
  await page.goto('/gallery/swarm');
  await ask(page, 'Ready for takeoff.', 'cleared for takeoff');
  await ask(page, 'Request taxi.', 'Welcome to Aspen.');
  await expect(page.locator('.speaker')).toHaveText(['ground', 'tower', 'tower', 'ground']);
});

test('the research graph shows a step, two cards and a report @server', async ({ page }) => {
  await page.goto('/gallery/research');
  await ask(page, 'Aspen or Denver?', 'Denver is the better choice');
  await expect(await open(page.locator('chat-step'))).toContainText(/plan.*airports.*KASE/);
  await alsoAfterReload(page, async () => {
    await expectStatuses(cards(page, 'researcher'), ['complete', 'complete']);
    await open(cards(page).first());
    await expect(cards(page).first()).toContainText('lookup_weather');
  });
  await expectAccessible(page);
});

test('the search cites its sources, and fits a phone @server', async ({ page }) => {
  await page.setViewportSize(PHONE);
  await page.goto('/gallery/search');
  await ask(page, 'Aspen in winter?', '-13 °C');
  await alsoAfterReload(page, () =>
    expect(transcript(page).locator('sup a')).toHaveText(['1', '2']),
  );
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
  await expectAccessible(page);
});
