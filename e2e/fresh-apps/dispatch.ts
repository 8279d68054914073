import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, expect as baseExpect } from '@playwright/test';
import { ROOT } from '../../demo/scripts/servers.js';
import { findChromium } from '../support/chromium.js';
import { withTestFonts } from '../support/fonts.js';
import { send } from '../support/test.js';

const expect = baseExpect.configure({ timeout: 60_000 });
const suggestions = JSON.parse(
  readFileSync(join(ROOT, 'demo/agents/shared/suggestions.json'), 'utf8'),
);

/** Runs the four-card dispatch in a served app, and checks that the app is of the kind claimed. */
export async function checkDispatch(url: string, major: number, kind: 'zone' | 'hydrated') {
  const browser = await chromium.launch({ executablePath: findChromium(), env: withTestFonts() });
  try {
    const page = await browser.newPage();
    const errors: string[] = [];
    const logs: string[] = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (line) => (line.type() === 'error' ? errors : logs).push(line.text()));

    const html = await (await page.goto(url, { timeout: 60_000 }))!.text();
    await expect(page.locator('app-root')).toHaveAttribute('ng-version', RegExp(`^${major}\\.`));
    expect(await page.evaluate(() => 'Zone' in window)).toBe(kind === 'zone');
    if (kind === 'hydrated') {
      expect(html).toContain('<chat-composer');
      await expect
        .poll(() => logs.join())
        .toMatch(/Angular hydrated .* 0 component\(s\) were skip/);
    }

    await send(page, suggestions.fourCards.message);
    const cards = page.locator('chat-subagent[data-status="complete"]');
    await expect(cards).toHaveCount(4);
    await expect(page.locator('chat')).toHaveAttribute('data-status', 'idle');
    for (const card of await cards.all()) {
      const airport = (await card.locator('.brief').innerText()).match(/KASE|KDEN/)![0];
      await card.getByRole('button', { expanded: false }).first().click();
      const transcript = card.locator('chat-messages');
      await expect(transcript).toContainText(airport);
      await expect(transcript).not.toContainText(airport === 'KASE' ? 'KDEN' : 'KASE');
    }
    await page.screenshot({ path: join(ROOT, 'test-results', `fresh-angular-${major}.png`) });
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
}
