import { expect, send, test } from '../support/test.js';
import { ask, button, settled } from './support.js';

test('editing makes a branch with its own cards, and each can be returned to', async ({ page }) => {
  const briefs = page.locator('chat chat-subagent .brief');
  await page.goto('/');
  await ask(page, 'Get field data at KSFO.');

  await button(page, 'Edit message').click();
  await page.getByRole('textbox', { name: 'Edit message' }).fill('Get field data at KDEN.');
  await page.keyboard.press('Enter');
  await expect(briefs).toHaveText([/KDEN/]);
  await settled(page);
  await expect(page.locator('[data-role=user]')).toContainText('2 / 2');

  await button(page, 'Previous version').click();
  await expect(briefs).toHaveText([/KSFO/]);
  await button(page, 'Regenerate').click();
  await expect(page.locator('[data-role=user]')).toContainText('3 / 3');
  await expect(briefs).toHaveText([/KSFO/]);
});

test('a queued message follows the run, and the talk can go on from earlier', async ({
  page,
  context,
  openLab,
}) => {
  const texts = page.locator('chat-parts');
  await context.grantPermissions(['clipboard-read']);
  await openLab({ assistantId: 'cases' });
  await ask(page, 'first');
  await button(page, 'Copy message').last().click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('You said: first');

  for (const text of ['slow-text', 'dropped', 'queued']) await send(page, text);
  await button(page, 'Remove dropped').click();
  await expect(page.locator('chat-queue')).toHaveText('queued');
  await expect(texts.last()).toContainText('Root counts');
  await button(page, 'Send now').click();
  await expect(texts.last()).toHaveText('You said: queued');
  await settled(page);

  await button(page, 'Go on from here').first().click();
  await ask(page, 'instead');
  await page.reload();
  await expect(texts).toHaveText(['first', 'You said: first', 'instead', 'You said: instead']);
});

test('a rating reaches the app, and can be taken back', async ({ page }) => {
  const ratings: Promise<unknown>[] = [];
  page.on('console', (message) => {
    const [, feedback] = message.args();
    if (message.type() === 'info') ratings.push(feedback!.evaluate(({ rating }) => rating));
  });
  await page.goto('/');
  await ask(page, 'Hello');
  for (const name of ['Good answer', 'Bad answer', 'Bad answer']) await button(page, name).click();
  await expect.poll(() => Promise.all(ratings)).toEqual(['good', 'bad', null]);
});

test('files are attached by picker, paste and drop', async ({ page }) => {
  const give = (type: 'paste' | 'drop', name: string, mimeType: string) =>
    page.locator(type === 'paste' ? 'chat-composer textarea' : '[role=log]').evaluate(
      (target, [type, name, mimeType]) => {
        const data = new DataTransfer();
        const content = { 'chart.pdf': '%PDF-1.7', 'logs.zip': 'PK\x03\x04\0' }[name] ?? 'content';
        data.items.add(new File([content], name, { type: mimeType }));
        const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
        target.dispatchEvent(new (type === 'paste' ? ClipboardEvent : DragEvent)(type, init));
      },
      [type, name, mimeType] as const,
    );
  const composer = page.locator('chat-composer');
  await page.goto('/');
  await composer.getByRole('textbox').fill('Look at these');

  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Attach files').click();
  await (await chooser).setFiles('demo/agents/shared/elevations.png');
  await expect(composer.getByRole('img', { name: 'elevations.png' })).toBeVisible();
  await give('paste', 'notes.md', '');
  await give('drop', 'chart.pdf', 'application/pdf');
  await give('drop', 'logs.zip', 'application/zip');
  await expect(composer.getByRole('alert')).toContainText('logs.zip cannot be attached');
  await expect(composer.getByRole('textbox')).toHaveValue('Look at these');

  await button(page, 'Send').click();
  await expect(page.locator('[data-role=assistant]')).toContainText(/image.*chart\.pdf/s);
  await expect(page.locator('[data-role=user]')).toContainText(/notes\.md.*chart\.pdf/s);
  await expect(page.locator('[data-role=user] img')).toBeVisible();
});
