import {
  button,
  cards,
  CASES,
  expectAgent,
  expectStatuses,
  run,
  runsOf,
  texts,
  threadOf,
} from '../langgraph/page.js';
import { expect, send, test } from '../support/test.js';

test('twenty background tasks leave room for a message and a Stop @server', async ({
  page,
  openLab,
}) => {
  await openLab({ assistantId: 'watchers' });
  await run(page, 'watch 20 12');
  await expectStatuses(cards(page), Array(20).fill('running'));
  await run(page, 'Hello');
  expect((await texts(page)).at(-2)).toBe('Hello');
  await page.evaluate(() => [...window.agent.subagents().values()].at(-1)!.stop());
  await expectStatuses(cards(page), [...Array(19).fill('complete'), 'stopped']);
});

test('a slow upload and a slow download do not time out @server', async ({
  page,
  openLab,
  servers,
}) => {
  const patience = 1500;
  await openLab({
    assistantId: 'research',
    reconnect: { idleTimeout: patience },
    clientOptions: { timeoutMs: patience },
  });
  await run(page, 'Hello');
  const line = await page.context().newCDPSession(page);
  const speed = { downloadThroughput: 200_000, uploadThroughput: 200_000 };
  await line.send('Network.enable');
  await line.send('Network.emulateNetworkConditions', { offline: false, latency: 0, ...speed });
  const attachments = [
    { name: 'a.png', mimeType: 'image/png', url: `data:image/png;base64,${'A'.repeat(600_000)}` },
  ];
  await page.evaluate(
    (attachments) => window.agent.submit({ message: 'research 1 1 1', attachments }),
    attachments,
  );
  await expectAgent(page, 'idle');
  const thread = threadOf(page);
  expect(await runsOf(servers.graph, thread)).toEqual(['success', 'success']);

  await page.evaluate(
    (id) => [null, id].forEach((each) => window.agent.switchThread(each)),
    thread,
  );
  await expectAgent(page, 'idle');
  expect((await texts(page)).at(-1)).toBe('All done.');
});

test('a first answer and opening a thread load none of the SDK', async ({ page, openLab }) => {
  const scripts: Promise<string>[] = [];
  page.on('response', (response) => {
    if (response.url().endsWith('.js')) scripts.push(response.text().catch(() => ''));
  });
  const hasSdk = async () =>
    (await Promise.all(scripts)).some((code) => code.includes('/assistants/search'));
  await openLab(CASES);
  await send(page, 'one');
  await expect(button(page, 'Regenerate')).toBeVisible();
  await page.reload();
  await expectAgent(page, 'idle');
  expect(await hasSdk()).toBe(false);
  await page.evaluate(() => window.agent.threads!.list());
  expect(await hasSdk()).toBe(true);
});
