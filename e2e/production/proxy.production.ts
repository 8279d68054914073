import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ROOT } from '../../demo/scripts/servers.js';
import {
  button,
  cards,
  CASES,
  expectAgent,
  open,
  run,
  texts,
  threadOf,
} from '../langgraph/page.js';
import { expect } from '../support/test.js';
import { serve, startProxy, TOKENS } from './proxy.js';
import { signedIn, test } from './test.js';

test('no request or response in the browser holds the key', async ({
  page,
  openLab,
  deployment,
}) => {
  const traffic: string[] = [];
  await page.route('**', async (route) => {
    const response = await route.fetch();
    const request = route.request();
    const sent = [request.url(), await request.allHeaders(), request.postData()];
    traffic.push(JSON.stringify([...sent, response.headers(), await response.text()]));
    await route.fulfill({ response });
  });
  await openLab(CASES);
  await run(page, 'one');
  await page.reload();
  await expect(await open(cards(page))).toContainText('Working on alpha.');
  await page.evaluate('agent.threads.list()');
  await page.unrouteAll({ behavior: 'wait' });

  for (const sample of [TOKENS.desk, '<lab-root>', 'event: messages', '/history', '/search']) {
    expect(traffic.join().includes(sample), sample).toBe(true);
  }
  expect(traffic.filter((each) => each.includes(deployment.key))).toEqual([]);
});

test.describe('with no token', () => {
  test.use({ token: '' });

  test('the chat says so, and sends the message after signing in', async ({ page, openLab }) => {
    await openLab(CASES);
    await run(page, 'Hi', 'error');
    await expect(page.getByRole('alert')).toContainText('You are not signed in');
    await expect(page.getByRole('alert')).not.toContainText('<html>');
    await page.evaluate((headers) => Object.assign(window, { labHeaders: headers }), signedIn());
    await button(page, 'Retry').click();
    await expect.poll(() => texts(page)).toEqual(['Hi', 'You said: Hi']);
    await expectAgent(page, 'idle');
  });
});

test('a session reaches only its own threads, and only through the proxy', async ({
  page,
  openLab,
  deployment,
}) => {
  await openLab(CASES);
  await run(page, 'Hi');
  const path = `/threads/${threadOf(page)}/state`;
  const status = async (url: string, headers: Record<string, string>) =>
    (await page.request.get(url, { headers })).status();

  expect(await status(`/api${path}`, signedIn())).toBe(200);
  expect(await status(`/api${path}`, signedIn('expired'))).toBe(401);
  expect(await status(`/api${path}`, { ...signedIn(TOKENS.visitor), 'X-Account': 'desk' })).toBe(
    404,
  );
  expect(await status(`http://${deployment.replicas[0]!.address}${path}`, signedIn())).toBe(401);
});

test('the proxy swaps the token for the key, and passes on an event at once', async ({
  deployment,
}) => {
  // One small event on an open stream. Chunks or X-Accel-Buffering would hide a buffering proxy.
  const upstream = await serve(({ headers }, response) => {
    response.removeHeader('Transfer-Encoding');
    response.writeHead(200, { 'Content-Type': 'text/event-stream' });
    response.write(`data: ${headers['x-api-key']} ${headers.authorization}\n\n`);
  });
  const { host } = new URL(upstream.url);
  const proxy = await startProxy(deployment.folder, 'key', [host, host]);
  try {
    const { body } = await fetch(`${proxy.url}/api/threads/t/runs/r/stream`, {
      headers: signedIn(),
    });
    const { value } = await body!.pipeThrough(new TextDecoderStream()).getReader().read();
    expect(value).toBe('data: key undefined\n\n');
  } finally {
    await Promise.all([proxy.stop(), upstream.stop()]);
  }
});

test('the manual shows the files that are tested', async () => {
  const manual = await readFile(join(ROOT, 'docs/deployment.md'), 'utf8');
  for (const name of ['site.conf', 'auth.py']) {
    expect(manual).toContain(await readFile(join(import.meta.dirname, name), 'utf8'));
  }
});
