import { readFile } from 'node:fs/promises';
import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import suggestions from '../../demo/agents/shared/suggestions.json' with { type: 'json' };
import { expect, test } from '../support/test.js';
import { ask, button, frames, seedThread } from './support.js';

const cases = { assistantId: 'cases' };
const row = (page: Page, position: number) => page.locator(`[aria-posinset="${position}"]`);
const field = (page: Page) => page.getByRole('textbox', { name: 'Find in this chat' });
const count = (page: Page) => page.getByRole('search').getByRole('status');

/** The text of the current match, and the elements around it, if it is what shows at its place. */
const currentMatch = (page: Page) =>
  page.evaluate(() => {
    const [range] = CSS.highlights.get('sortie-current-match') ?? [];
    if (!(range instanceof Range)) return '';
    const { x, y, width, height } = range.getClientRects()[0] ?? new DOMRect();
    let element = document.elementFromPoint(x + width / 2, y + height / 2);
    if (!element?.contains(range.startContainer)) return '';
    let path = String(range);
    for (; element; element = element.parentElement) {
      if (element.matches('chat-subagent, chat-tool-call')) path = `${element.localName} ${path}`;
    }
    return path;
  });

async function expectAccessible(page: Page, name: string) {
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await page.addStyleTag({ content: ':root { color-scheme: light dark }' });
    await page.screenshot({ path: test.info().outputPath(`${name}-${colorScheme}.png`) });
    const axe = new AxeBuilder({ page }).setLegacyMode().include('chat');
    const scan = colorScheme === 'light' ? axe : axe.withRules('color-contrast');
    expect((await scan.analyze()).violations).toEqual([]);
  }
}

test('a word from early in a long thread is found by keyboard', async ({
  page,
  servers,
  openLab,
}) => {
  await page.setViewportSize({ width: 390, height: 760 });
  await openLab(cases, { thread: await seedThread(servers.graph, 400) });
  await expect(row(page, 400)).toBeInViewport();
  await page.screenshot({ path: test.info().outputPath('closed.png') });
  await page.getByRole('textbox', { name: 'Message', exact: true }).press('ControlOrMeta+f');
  await expect(field(page)).toBeFocused();

  await page.keyboard.type('message 12');
  await expect(count(page)).toHaveText('1 of 11');
  await expect(row(page, 12)).toBeInViewport();
  await expect.poll(() => currentMatch(page)).toBe('Message 12');
  await page.keyboard.press('Shift+Enter');
  await expect(count(page)).toHaveText('11 of 11');
  await expect(row(page, 129)).toBeInViewport();
  await expect.poll(() => currentMatch(page)).toBe('Message 12');
  expect(await page.locator('chat-message').count()).toBeLessThan(70);
  await expectAccessible(page, 'phone');

  await page.keyboard.press('Escape');
  await expect(row(page, 129)).toBeFocused();
  await expect(field(page)).toHaveCount(0);
  expect(await page.evaluate(() => CSS.highlights.get('sortie-match')?.size)).toBe(0);
  await button(page, 'Find or export').click();
  await field(page).fill('(absent');
  await expect(count(page)).toHaveText('No matches');
});

test('find and export reach into restored cards and their calls', async ({ page, openLab }) => {
  await openLab();
  await ask(page, suggestions.nested.message);
  await page.reload();
  await button(page, 'Find or export').click();
  const saving = page.waitForEvent('download');
  await button(page, 'Export as Markdown').click();
  const file = test.info().outputPath('thread.md');
  await (await saving).saveAs(file);
  expect(await readFile(file, 'utf8')).toContain('\n> > Pulling the field records for KASE.');

  await page.reload();
  await button(page, 'Find or export').click();
  await field(page).fill('pulling the field records');
  await expect
    .poll(() => currentMatch(page))
    .toBe('chat-subagent chat-subagent Pulling the field records');
  await field(page).fill('eagle county regional');
  await expect
    .poll(() => currentMatch(page))
    .toBe('chat-subagent chat-subagent chat-tool-call Eagle County Regional');
  await expectAccessible(page, 'cards');
});

test('find opens the strip that holds a call', async ({ page, servers, openLab }) => {
  const calls = Array.from({ length: 30 }, (_, i) => [
    { id: `a${i}`, type: 'ai', content: '', tool_calls: [{ id: `c${i}`, name: 'look', args: {} }] },
    { id: `t${i}`, type: 'tool', tool_call_id: `c${i}`, content: `${'Hay. '.repeat(400)}No ${i}.` },
  ]);
  const thread = await seedThread(servers.graph, 1);
  await page.request.post(`${servers.graph}/threads/${thread}/state`, {
    data: { values: { messages: calls.flat() }, as_node: '__start__' },
  });
  await openLab(cases, { thread });
  await button(page, 'Find or export').click();
  await field(page).fill('no 7.');
  await expect(count(page)).toHaveText('1 of 1');
  await expect.poll(() => currentMatch(page)).toBe('chat-tool-call No 7.');
});

test('a selection survives ten screens of scrolling', async ({ page, servers, openLab }) => {
  await openLab(cases, { thread: await seedThread(servers.graph, 400) });
  await expect(row(page, 400)).toBeInViewport();
  const log = page.getByRole('log');
  await log.press('Home');
  await page.getByText('Message 1.', { exact: true }).click({ position: { x: 1, y: 8 } });
  const scroll = async (screens: number) => {
    for (let i = 0; i < screens * 2; i++) {
      await log.evaluate((element) => (element.scrollTop += element.clientHeight / 2));
      await frames(page);
    }
  };
  await scroll(10);
  const last = page.locator('[data-role=user] p').last();
  const end = Number(/\d+/.exec(await last.innerText()));
  await page.getByText(`Message ${end}.`, { exact: true }).click({ modifiers: ['Shift'] });
  const selected = await page.evaluate(() => String(getSelection()));
  const numbers = [...selected.matchAll(/Message (\d+)\./g)].map((match) => Number(match[1]));
  expect(end).toBeGreaterThan(50);
  expect(numbers).toEqual(Array.from({ length: end - 1 }, (_, i) => i + 1));
  await expectAccessible(page, 'selected');

  await page.evaluate(() => getSelection()?.removeAllRanges());
  await scroll(3);
  await expect(row(page, 1)).toHaveCount(0);
});
