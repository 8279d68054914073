import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { expect, send, test } from '../support/test.js';

async function openInspector(page: Page) {
  await page.getByRole('button', { name: 'Inspector', exact: true }).click();
  const inspector = page.getByRole('region', { name: 'Run inspector' });
  const press = (name: string | RegExp) => inspector.getByRole('button', { name }).first().click();
  return { inspector, press };
}

async function run(page: Page, message: string, cards: number) {
  await page.goto('/');
  await send(page, message);
  await expect(page.locator('sortie-waterfall li[data-status=complete] .bar')).toHaveCount(cards);
  await expect(page.locator('chat')).toHaveAttribute('data-status', 'idle');
}

test('shows steps, times, streams and events, with no accessibility fault', async ({ page }) => {
  await run(page, 'Have the regional lead survey KASE and KEGE.', 5);
  const { inspector, press } = await openInspector(page);
  const check = async (view: string) => {
    for (const colorScheme of ['light', 'dark'] as const) {
      await inspector.evaluate(
        (host, scheme) => host.style.setProperty('--sortie-color-scheme', scheme),
        colorScheme,
      );
      await page.screenshot({ path: test.info().outputPath(`${view}-${colorScheme}.png`) });
      const { violations } = await new AxeBuilder({ page }).include('sortie-inspector').analyze();
      expect(violations).toEqual([]);
    }
  };

  await inspector.locator('sortie-agent-tree ul ul button', { hasText: 'KEGE' }).first().click();
  const steps = inspector.getByRole('group', { name: /^Step \d/ });
  await expect(steps).toHaveText([/KEGE.*→/s, /Shown to the user.*KEGE/s]);
  await check('steps');

  await press('Timeline');
  await expect(inspector.locator('.bar')).toHaveCount(5);
  await check('timeline');

  await press('Streams');
  await expect(inspector.getByRole('row', { name: /Exact link from the server 0$/ })).toHaveCount(
    5,
  );
  await check('streams');

  await press('Events');
  await press(/tool-result/);
  await expect(inspector.locator('pre')).toContainText('"status": "complete"');
  await check('events');
});

test('saves a run, replays it with no network, and refuses a wrong file', async ({ page }) => {
  await run(page, 'Get field data and weather at KASE and KDEN.', 4);
  const { inspector, press } = await openInspector(page);
  const view = inspector.locator('.view');
  const steps = await view.locator('.step').allTextContents();
  await press('Timeline');
  await expect(view.locator('.bar')).toHaveCount(4);
  const timeline = await view.textContent();
  const file = test.info().outputPath('saved.json');
  const [download] = await Promise.all([page.waitForEvent('download'), press('Save recording')]);
  await download.saveAs(file);

  await page.goto('/');
  await openInspector(page);
  await expect(view).toHaveText('No steps yet.');
  await page.context().setOffline(true);
  const picker = inspector.locator('[type=file]');
  await picker.setInputFiles(file);
  await expect(view.locator('.step')).toHaveText(steps);
  await press('Timeline');
  await expect(view).toHaveText(timeline!);

  const slider = inspector.getByRole('slider');
  await slider.fill(String(Math.floor(Number(await slider.inputValue()) / 2)));
  await expect(inspector.getByRole('button', { name: 'Root agent running' })).toBeVisible();

  await picker.setInputFiles({ name: 'a.json', mimeType: 'text/plain', buffer: Buffer.from('{}') });
  await expect(inspector.getByRole('alert')).toContainText('a.json: This file is not a recording');
  await expect(inspector).toContainText('Replay of saved.json');
  await page.setViewportSize({ width: 400, height: 800 });
  await page.screenshot({ path: test.info().outputPath('replay-narrow.png') });

  await press('Back to live');
  await expect(view).toHaveText('No subagent has run yet.');
});
