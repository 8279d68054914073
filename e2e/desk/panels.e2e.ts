import { readFile } from 'node:fs/promises';
import { expect, test } from '../support/test.js';
import { ask, button, DESKTOP } from './desk.js';

test.use({ viewport: DESKTOP });

test('the sidebar shows todos, files and tokens, also after a reload @server', async ({ page }) => {
  const sidebar = page.locator('desk-sidebar');
  await page.goto('/');
  await expect(sidebar.locator('chat-todos')).toBeHidden();
  await ask(page, 'Write a briefing for KASE.', 'The briefing for KASE is ready');
  await expect(sidebar.locator('chat-todos')).toContainText('2 of 2 done');
  const [input, output, total] = (await sidebar.locator('chat-usage dd').allTextContents()).map(
    (text) => Number(text.replaceAll(',', '')),
  );
  expect(output).toBeGreaterThan(0);
  expect(total).toBe(input! + output!);

  await page.reload();
  await expect(page.getByTestId('dispatch-count')).toHaveText('1 dispatched, 0 running');
  await expect(sidebar.locator('chat-todos li')).toHaveText([
    'Collect the briefing sheets',
    'Write the summary',
  ]);
  await button(page, '/briefings/KASE.md').click();
  await expect(page.locator('chat-workspace')).toContainText('Elevation: 7,838 ft');
  await button(page, 'Close workspace').click();

  const downloaded = page.waitForEvent('download');
  await button(page, 'Download /briefings/KASE.md').click();
  const download = await downloaded;
  expect(download.suggestedFilename()).toBe('KASE.md');
  expect(await readFile(await download.path(), 'utf8')).toContain('- Elevation: 7,838 ft');

  const card = page.locator('chat-subagent');
  await card.getByRole('button').first().click();
  await expect(card.locator('chat-todos li')).toHaveText(['Look up the airport', 'Save the sheet']);
  await expect(card.locator('chat-file-row')).toHaveText(['/briefings/KASE.md']);
});

test("the TanStack desk's further scenarios can be started from the sidebar", async ({ page }) => {
  await page.goto('/tanstack');
  await page.getByText('More to try').click();
  await button(page, 'Route to one specialist').click();
  await expect(page.getByTestId('dispatch-count')).toHaveText('1 dispatched, 0 running');
});

test("the page names its model, and the Code tab shows the server's real graph @server", async ({
  page,
  servers,
}) => {
  const file = servers.language === 'python' ? 'graph.py' : 'graph.ts';
  await page.goto('/');
  await expect(page.getByTestId('model')).toContainText('built-in model');
  await expect(page.getByText('Sample data, not for flight planning.')).toBeVisible();
  await button(page, 'Code').click();
  await button(page, file).click();
  const source = await readFile(
    new URL(`../../demo/agents/${servers.language}/${file}`, import.meta.url),
    'utf8',
  );
  await expect(page.locator('desk-code pre')).toHaveText(source);
});
