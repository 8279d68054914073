import { randomUUID } from 'node:crypto';
import { expect, send, test } from '../support/test.js';
import { ask, button, composer, DESKTOP, PHONE, transcript } from './desk.js';

test.use({ viewport: DESKTOP });
// In order, because a deletion between two pages would shift the server's offsets.
test.describe.configure({ mode: 'default' });

test('a thread is listed, linked, renamed and deleted, and keeps its draft @server', async ({
  page,
  request,
}) => {
  const tag = randomUUID().slice(0, 8);
  const rows = page.locator('chat-thread-row');
  await page.goto('/');
  await page.getByRole('searchbox').fill(tag.toUpperCase());
  await ask(page, `Field data at KSFO for ${tag}`, 'Sending a field researcher');
  await expect(rows).toHaveText([new RegExp(`Field data at KSFO for ${tag}`)]);
  const id = new URL(page.url()).searchParams.get('thread');

  await composer(page).fill('For the old chat');
  await button(page, 'New chat').click();
  await expect(page).toHaveURL('/');
  await expect(composer(page)).toHaveValue('');
  await composer(page).fill('For the new chat');
  await page.goBack();
  await expect(composer(page)).toHaveValue('For the old chat');
  await page.reload();
  await expect(transcript(page)).toContainText('Sending a field researcher');
  await expect(composer(page)).toHaveValue('For the old chat');

  await page.getByRole('searchbox').fill(tag);
  await expect(rows).toHaveCount(1);
  await rows.getByRole('button').first().focus();
  for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
  await expect(page.getByRole('textbox', { name: 'Chat title' })).toBeFocused();
  await page.keyboard.insertText(`Renamed ${tag}`);
  await page.keyboard.press('Enter');
  await expect(button(page, new RegExp(`^Renamed ${tag}`))).toBeFocused();
  expect((await (await request.get(`/api/threads/${id}`)).json()).metadata.title).toBe(
    `Renamed ${tag}`,
  );

  await button(page, `Delete Renamed ${tag}`).click();
  await expect(button(page, 'Cancel')).toBeFocused();
  await button(page, 'Delete').click();
  await expect(page.getByText('No chats match')).toBeVisible();
  await expect(page).toHaveURL('/');
  await expect(composer(page)).toHaveValue('For the new chat');
  expect((await request.get(`/api/threads/${id}`)).status()).toBe(404);
  expect(await page.evaluate(() => Object.keys(localStorage).join())).not.toContain(id);
});

test('on a phone the list is a drawer that pages, and closes on a choice @server', async ({
  page,
  request,
}) => {
  const tag = randomUUID().slice(0, 8);
  for (let n = 0; n < 23; n++) {
    await request.post('/api/threads', {
      data: { metadata: { graph_id: 'dispatch', title: `${tag} ${n}` } },
    });
  }
  const rows = page.locator('chat-thread-row').filter({ hasText: tag });
  await page.setViewportSize(PHONE);
  await page.goto('/');
  await button(page, 'Chats').click();
  const searched = page.waitForResponse(
    (response) => response.request().postDataJSON()?.limit > 100,
  );
  await page.getByRole('searchbox').fill(tag);
  await searched;
  await expect(page.locator('chat-threads ul')).toHaveAttribute('aria-busy', 'false');
  await expect(rows).toHaveCount(20);
  await button(page, 'Show more').click();
  await expect(rows).toHaveCount(23);
  await expect(button(page, 'Show more')).toBeHidden();

  await rows.last().getByRole('button').first().click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(page).toHaveURL(/thread=/);
});

test('a message sent while a thread opens follows its history', async ({ page }) => {
  await page.goto('/');
  await ask(page, 'Hello', 'This is the dispatch desk');
  let release!: () => void;
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.route('/api/threads/**', (route) => held.then(() => route.continue()));
  await page.reload();
  await expect(page.locator('chat')).toHaveAttribute('data-status', 'restoring');
  await send(page, 'Again');
  await expect(page.locator('chat-queue')).toHaveText('Again');
  release();
  await expect(page.locator('chat-parts')).toHaveText(['Hello', /desk/, 'Again', /desk/]);
});

test('deleting a thread in mid-run cancels the run, and the thread stays gone', async ({
  page,
}) => {
  await page.goto('/tanstack');
  await send(page, 'Wait for the radar.');
  await expect(transcript(page)).toContainText('Waiting for the next sweep');
  await page.locator('chat-thread-row').hover();
  await button(page, 'Delete Wait for the radar.').click();
  const cancelled = page.waitForResponse('**/ag-ui/cancel');
  await button(page, 'Delete').click();
  expect((await cancelled).ok()).toBe(true);
  await expect(page).toHaveURL('/tanstack');
  await page.reload();
  await expect(page.getByText('No chats yet')).toBeVisible();
});
