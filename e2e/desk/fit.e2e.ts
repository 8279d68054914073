import type { Locator } from '@playwright/test';
import { useFont } from '../support/fonts.js';
import { expect, test } from '../support/test.js';
import { ask, button, DESKTOP, PHONE, transcript } from './desk.js';

test.use({ viewport: DESKTOP });

const POLICY = [
  "default-src 'self'",
  "style-src 'self' 'nonce-test'",
  "img-src 'self' data:",
  "object-src 'none'",
  "require-trusted-types-for 'script'",
  'trusted-types angular angular#bundler',
].join('; ');

const left = async (locator: Locator) => (await locator.first().boundingBox())!.x;

test('right to left mirrors the desk, and 320 px needs no sideways scrolling', async ({ page }) => {
  await page.goto('/');
  await ask(page, 'Get field data and weather at KASE and KDEN.', 'Here is what the desk found');
  const [threads, sidebar, cards] = ['chat-threads', 'desk-sidebar', 'chat-subagent'].map(
    (selector) => page.locator(selector),
  );
  expect(await left(threads!)).toBeLessThan(await left(sidebar!));

  await button(page, 'Right to left').click();
  await expect(page.locator('html')).toHaveAttribute('dir', 'rtl');
  expect(await left(threads!)).toBeGreaterThan(await left(sidebar!));
  expect(await left(cards!)).toBeGreaterThan(await left(cards!.nth(1)));

  await page.setViewportSize({ width: 320, height: 640 });
  for (const scroller of [page.locator('html'), transcript(page)]) {
    expect(await scroller.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
  }
});

for (const [width, font] of Object.entries({ narrow: 'DejaVuSansCondensed', wide: 'DejaVuSans' })) {
  test(`a phone keeps a card's heading and short cells on one line, in a ${width} font`, async ({
    page,
  }) => {
    await page.setViewportSize(PHONE);
    await page.goto('/');
    await useFont(page, font);
    await ask(page, 'Get field data and weather at KDEN.', 'Here is what the desk found');
    const [head, row] = await transcript(page)
      .locator('tr')
      .evaluateAll((rows) => rows.map((each) => each.clientHeight));
    expect(Math.max(head!, row!)).toBeLessThan(45);

    await ask(page, 'Watch the weather at KASE in the background.', 'Carry on meanwhile');
    const card = page.locator('chat [data-name=weather-watch]');
    const name = card.locator('.lines > b');
    await expect(name).toHaveCSS('font-family', font);
    await expect(card.getByText('Background')).toBeVisible();
    expect(await name.evaluate((each) => each.scrollWidth - each.clientWidth)).toBe(0);

    for (const viewport of [PHONE, { width: 320, height: 640 }]) {
      await page.setViewportSize(viewport);
      const [first, last] = await card
        .locator('.lines > :is(b, .elapsed)')
        .evaluateAll((all) => all.map((each) => each.getBoundingClientRect()));
      expect(last!.height).toBeGreaterThan(0);
      expect(last!.top).toBeLessThan(first!.bottom - 5);
    }
  });
}

test('the theme follows the system, and the switch overrides it', async ({ page }) => {
  const chat = page.locator('chat');
  await page.goto('/');
  await expect(chat).toHaveCSS('background-color', 'rgb(255, 255, 255)');
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect(chat).toHaveCSS('background-color', 'rgb(21, 22, 26)');
  await button(page, 'Dark theme').click();
  await expect(chat).toHaveCSS('background-color', 'rgb(255, 255, 255)');
});

test('every page works under a strict CSP with Trusted Types', async ({ page, baseURL }) => {
  const violations: string[] = [];
  await page.exposeFunction('report', (violation: string) => violations.push(violation));
  await page.addInitScript(`addEventListener('securitypolicyviolation', (event) =>
    report([event.violatedDirective, event.blockedURI, event.sourceFile, event.sample].join(' ')))`);
  await page.route(`${baseURL}/`, async (route) => {
    const html = await (await route.fetch()).text();
    await route.fulfill({
      headers: { 'content-type': 'text/html', 'content-security-policy': POLICY },
      body: html.replace('<desk-root', '<desk-root ngCspNonce="test"'),
    });
  });

  await page.goto('/');
  await ask(page, 'Explain density altitude and compare every airport on file.', 'KTEX');
  await expect(transcript(page).locator('math').first()).toBeAttached();
  await button(page, 'Inspector').click();
  await expect(page.locator('sortie-inspector')).toBeVisible();
  await button(page, 'Code').click();
  await expect(page.locator('desk-code pre [class*=keyword]').first()).toBeVisible();
  await page.getByRole('link', { name: 'TanStack' }).click();
  await expect(page.getByTestId('model')).toContainText('TanStack');
  await ask(page, 'Get the weather at KASE.', 'MVFR');
  await page.getByRole('link', { name: 'Popup' }).click();
  await button(page, 'Open chat').click();
  await expect(page.getByRole('dialog')).toHaveCSS('display', 'grid');
  expect(violations).toEqual([]);

  // The policy is in force, so the empty list means something.
  await expect(page.evaluate(() => (document.body.innerHTML = '<i></i>'))).rejects.toThrow(
    /Trusted/,
  );
});
