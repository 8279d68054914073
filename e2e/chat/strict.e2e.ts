import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from '../../demo/scripts/servers.js';
import { serveApp } from '../support/apps.js';
import { expect, test } from '../support/test.js';
import { ask, button } from './support.js';

test('renders on a server and hydrates: right to left, themed, under a strict CSP', async ({
  page,
  servers,
}) => {
  test.slow();
  const cli = join(ROOT, 'node_modules/@angular/cli/bin/ng.js');
  await promisify(execFile)(process.execPath, [cli, 'build'], {
    cwd: join(ROOT, 'e2e/chat/strict'),
  });
  const app = await serveApp('strict', { '/api': servers.graph });
  try {
    const logs: string[] = [];
    const problems: string[] = [];
    page.on('console', (message) =>
      (['error', 'warning'].includes(message.type()) ? problems : logs).push(message.text()),
    );
    expect(await (await page.request.get(app.url)).text()).toContain('كيف أساعدك؟');

    await page.goto(app.url);
    await expect.poll(() => logs.join()).toMatch(/hydrated \d+ component.* 0 component\(s\) were/);
    await expect(button(page, 'إرسال')).toHaveCSS('background-color', 'rgb(0, 100, 80)');
    expect((await page.getByText('التفاصيل').boundingBox())!.x).toBeLessThan(100);

    await ask(page, 'Explain density altitude and compare every airport on file.');
    await expect(page.locator('math').first()).toBeVisible();
    await expect(page.locator('chat-subagent')).toHaveAttribute('data-status', 'complete');
    expect(problems).toEqual([]);
  } finally {
    await app.stop();
  }
});
