import type { Page } from '@playwright/test';
import { expect, send, test } from '../support/test.js';
import { button, frames, seedThread, settled } from './support.js';

const cases = { assistantId: 'cases' };
const row = (page: Page, position: number) => page.locator(`[aria-posinset="${position}"]`);
const distanceToEnd = (page: Page) =>
  page.getByRole('log').evaluate((log) => log.scrollHeight - log.clientHeight - log.scrollTop);

/** Scrolls in steps, and returns how far any message on screen moved other than by the step. */
const scrollInSteps = (page: Page, step: number, count: number) =>
  page.getByRole('log').evaluate(
    async (log, [step, count]) => {
      let jump = 0;
      for (let i = 0; i < count; i++) {
        const rows = [...log.querySelectorAll('chat-message')];
        const seen = rows.find((each) => each.getBoundingClientRect().top > 0)!;
        const before = seen.getBoundingClientRect().top;
        log.scrollTop += step;
        for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
        jump = Math.max(jump, Math.abs(seen.getBoundingClientRect().top - before + step));
      }
      return jump;
    },
    [step, count] as const,
  );

test('a long thread is windowed, never jumps, and can be read by keyboard', async ({
  page,
  servers,
  openLab,
}) => {
  await openLab(cases, { thread: await seedThread(servers.graph, 2000) });
  await expect(row(page, 2000)).toBeInViewport();
  await expect(row(page, 2000)).toHaveAttribute('aria-setsize', '2000');

  expect(await scrollInSteps(page, -450, 25)).toBeLessThan(2);
  await expect(row(page, 2000)).toHaveCount(0);
  expect(await page.locator('chat-message').count()).toBeLessThan(70);

  // As in a browser that does not anchor scrolling by itself.
  await page.addStyleTag({ content: '* { overflow-anchor: none !important }' });
  expect(await scrollInSteps(page, 450, 12)).toBeLessThan(2);
  expect(await scrollInSteps(page, -450, 12)).toBeLessThan(2);

  await page.getByRole('log').press('Home');
  await expect(row(page, 1)).toBeInViewport();
  await frames(page, 10);
  const drawn = await page.locator('chat-message').count();
  await button(page, 'Show later messages').press('Enter');
  await expect(row(page, drawn + 1)).toBeFocused();

  await page.keyboard.press('End');
  await expect(row(page, 2000)).toBeInViewport();
  await expect(page.getByRole('log')).toBeFocused();
});

test('the view follows a run, and holds still once the reader scrolls up', async ({
  page,
  servers,
  openLab,
}) => {
  await openLab(cases, { thread: await seedThread(servers.graph, 30) });
  await settled(page);
  await send(page, 'slow');
  const card = page.locator('chat-subagent').first();
  await expect(card).toContainText('counts 1 2 3');
  await expect.poll(() => distanceToEnd(page)).toBeLessThan(2);

  await page.getByRole('log').hover();
  await page.mouse.wheel(0, -120);
  await expect(button(page, 'Go to the latest message')).toBeVisible();
  await frames(page, 20);
  const before = await row(page, 30).boundingBox();
  await expect(card).toContainText('28 29 30');
  expect(await row(page, 30).boundingBox()).toEqual(before);

  await button(page, 'Go to the latest message').click();
  await button(page, 'Stop').click();
  await expect.poll(() => distanceToEnd(page)).toBeLessThan(2);
  await expect(button(page, 'Go to the latest message')).toBeHidden();
});

test('the chat fills an empty page, and its composer grows', async ({ page, openLab }) => {
  await openLab();
  expect(await page.locator('chat').boundingBox()).toEqual({ x: 0, y: 0, ...page.viewportSize() });

  const box = page.getByRole('textbox');
  const { height } = (await box.boundingBox())!;
  await box.press('Shift+Enter');
  await expect.poll(async () => (await box.boundingBox())!.height).toBe(height + 24);
});

test('the Enter that confirms a composition does not send', async ({ page, openLab }) => {
  await openLab(cases);
  const input = await page.context().newCDPSession(page);
  await page.getByRole('textbox').focus();
  await input.send('Input.imeSetComposition', {
    text: 'にほん',
    selectionStart: 3,
    selectionEnd: 3,
  });
  await input.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter' });
  await input.send('Input.insertText', { text: '日本' });
  await expect(page.getByRole('textbox')).toHaveValue('日本');

  await page.keyboard.press('Enter');
  await expect(page.locator('chat-message')).toHaveText(['日本', 'You said: 日本']);
});
