import { randomUUID } from 'node:crypto';
import { startGraphServer } from '../../demo/scripts/servers.js';
import { serveApp } from '../support/apps.js';
import { expect, test as base } from '../support/test.js';
import { button, DESKTOP } from './desk.js';

// A server of its own, so that these threads are in no other test's list.
const test = base.extend({
  baseURL: async ({ servers: { language } }, use) => {
    const graph = await startGraphServer({ language, env: { SORTIE_MODEL: '' } });
    const demo = await serveApp('demo', { '/api': graph.url });
    await use(demo.url);
    await Promise.all([demo.stop(), graph.stop()]);
  },
});

test.use({ viewport: DESKTOP });

test('a search finds the oldest of 1,080 threads, and 1,060 rows refresh @server', async ({
  page,
  request,
}) => {
  test.slow();
  const create = async (title: string) => {
    const data = { thread_id: randomUUID(), metadata: { graph_id: 'dispatch', title } };
    await expect(await request.post('/api/threads', { data })).toBeOK();
  };
  await create('The oldest');
  for (let n = 1; n < 1080; n++) await create(`Flight ${n}`);

  const rows = page.locator('chat-thread-row');
  await page.goto('/');
  await page.getByRole('searchbox').fill('oldest');
  await expect(rows).toHaveText([/The oldest/]);

  await page.getByRole('searchbox').clear();
  for (let shown = 20; shown < 1060; shown += 20) {
    await expect(rows).toHaveCount(shown);
    await page.locator('chat-threads .more').click();
  }
  await expect(rows).toHaveCount(1060);

  // A deletion refreshes the list. Only the refresh can bring in the thread that the page never saw.
  await create('The newest');
  await rows.last().hover();
  await rows
    .last()
    .getByRole('button', { name: /^Delete/ })
    .click();
  await button(page, 'Delete').click();
  await expect(rows.first()).toContainText('The newest');
  await expect(rows).toHaveCount(1059);
  await expect(page.locator('chat-threads [role=alert]')).toHaveCount(0);
});
