import type { Page } from '@playwright/test';
import suggestions from '../../demo/agents/tanstack/suggestions.json' with { type: 'json' };
import version1 from '../../projects/ngx-sortie/ag-ui/fixtures/version-1-storage-with-key.json' with { type: 'json' };
import { expect, send, test } from '../support/test.js';
import { Desk } from './desk.js';

const config = { url: '/ag-ui/chat', cancelUrl: '/ag-ui/cancel', owner: 'pilot' };
const threadOf = async (page: Page) => (await page.evaluate(() => window.agent.threadId()))!;

test('another tab follows a run, and stops it for both', async ({ page, context, openLab }) => {
  await openLab(config);
  await send(page, suggestions.stop.message);
  await new Desk(page).expectCards('radar-operator running');

  const other = await context.newPage();
  await openLab(config, { page: other, thread: await threadOf(page) });
  await expect(other.getByRole('log')).toContainText('Waiting for the next sweep');
  await other.getByRole('button', { name: 'Stop the whole run' }).click();
  for (const each of [page, other]) await new Desk(each).expectCards('radar-operator stopped');
});

test('a photo of 4 MB and the turns around it outlast a reload', async ({ page, openLab }) => {
  await openLab(config);
  await page.evaluate(async () => {
    const photo = { mimeType: 'image/png', url: `data:image/png;base64,${'A'.repeat(5.4e6)}` };
    await window.agent.submit({ message: 'Hello' });
    await window.agent.submit({ message: 'See this', attachments: [photo] });
    await window.agent.submit({ message: 'Thanks' });
  });
  await page.reload();
  await expect(page.getByRole('log')).toContainText(
    /Hello.*See this.*I have your attachment.*Thanks/s,
  );
  await new Desk(page).expectStatus('idle');
});

test('an approval that release 0.1.0 stored moves to IndexedDB, and can be given', async ({
  page,
  openLab,
}) => {
  await openLab(config);
  await page.evaluate(
    (records) => Object.assign(localStorage, records) && null,
    version1.localStorage,
  );
  await openLab(version1.options, { thread: version1.threads.awaitingApproval.id });
  await new Desk(page).expectStatus('suspended');
  expect(await page.evaluate(() => Object.keys(localStorage).join())).not.toContain('pilot-7');

  await page.reload();
  await page.getByRole('button', { name: 'Approve' }).click();
  await new Desk(page).expectCards('flight-plan-filer complete');
});

test('a yes-or-no question has buttons, and No is sent as false', async ({ page, openLab }) => {
  const interrupts = [{ id: 'q', reason: 'confirmation', message: 'Send the notice?' }];
  const end = { type: 'RUN_FINISHED', outcome: { type: 'interrupt', interrupts } };
  const body = `data: {"type":"RUN_STARTED"}\n\ndata: ${JSON.stringify(end)}\n\n`;
  await page.route('**/asks', (route) => route.fulfill({ contentType: 'text/event-stream', body }));
  await openLab({ url: '/asks' });
  await send(page, 'Tell the tower');
  const no = page.getByRole('button', { name: 'No', exact: true });
  await expect(no).toBeVisible();
  await expect(page.getByRole('textbox')).toHaveCount(1);

  const request = page.waitForRequest('**/asks');
  await no.click();
  expect((await request).postDataJSON().resume).toMatchObject([{ payload: false }]);
});
