import type { Page } from '@playwright/test';
import type { RunningServer } from '../../demo/scripts/servers.js';
import {
  alsoAfterReload,
  button,
  cards,
  counted,
  expectAgent,
  expectStatuses,
  open,
  run,
  runsOf,
  texts,
  threadOf,
} from '../langgraph/page.js';
import { serveApp } from '../support/apps.js';
import { expect, send, test } from '../support/test.js';
import { startExample } from './servers.js';

const ALL = ['state', 'history', 'runs'];

let server: RunningServer;
let lab: RunningServer;
let start: (port?: string) => Promise<RunningServer>;
/** The requests that the example refused, and the chat's warnings. */
let faults: string[];

test.describe.configure({ mode: 'default', timeout: 120_000 });

test.beforeAll(async () => {
  const database = test.info().outputPath('threads.sqlite');
  start = (port) => startExample(test.info().config.metadata['language'], database, port);
  server = await start();
  lab = await serveApp('lab', { '/api': server.url });
});

test.afterAll(() => Promise.all([lab?.stop(), server?.stop()]));
test.afterEach(() => expect(faults).toEqual([]));

async function openWith(page: Page, endpoints: string[]): Promise<void> {
  faults = [];
  page.on('response', (response) => {
    if (response.url().includes('/api/') && !response.ok()) faults.push(response.url());
  });
  const config = JSON.stringify({ assistantId: 'cases', endpoints });
  await page.goto(`${lab.url}/?${new URLSearchParams({ config })}`);
  await page.waitForFunction(() => 'agent' in window);
  await page.exposeFunction('noteFault', (message: string) => faults.push(message));
  await page.evaluate(() =>
    window.agent.events$.subscribe(
      (event) => event.type === 'warning' && (window as any).noteFault(event.message),
    ),
  );
}

test('one endpoint gives cards, approvals and Stop, turn after turn @server', async ({ page }) => {
  await openWith(page, []);
  const paths = new Set<string>();
  page.on('request', (request) => {
    if (request.url().includes('/api/')) paths.add(request.url().replace(/.*\/threads\/.*?\//, ''));
  });
  await run(page, 'two');
  await expectStatuses(cards(page), ['complete', 'complete']);
  expect(await texts(page, 1)).toEqual(['Working on bravo.', 'Bravo is handled.']);

  await run(page, 'gated-and-free', 'suspended');
  await button(page, 'Approve').click();
  await expectAgent(page, 'idle');
  expect((await texts(page, 2)).at(-1)).toBe('Results: Echoed free. Published alpha.');

  await send(page, 'slow-text');
  await expect(page.getByText('Root counts 1 2')).toBeVisible();
  await button(page, 'Stop').click();
  await expectAgent(page, 'idle');
  // The examples' runs outlive their requests, where the least server's would end with them.
  await expect.poll(() => runsOf(server.url, threadOf(page))).toEqual(['success']);
  await run(page, 'Hello');
  expect((await texts(page)).at(-1)).toBe('You said: Hello');
  expect([...paths]).toEqual(['runs/stream']);
});

test('controls that the server cannot honour are left out @server', async ({ page }) => {
  await openWith(page, ALL);
  await run(page, 'Hello');
  await expect(page.getByRole('button', { name: /^Copy/ }).first()).toBeAttached();
  await expect(page.getByRole('button', { name: /^(Edit|Regenerate)/ })).toHaveCount(0);
  await expect(page.locator('chat-threads')).toHaveCount(0);
});

test('a reload rejoins the run, and no text doubles @server', async ({ page }) => {
  await openWith(page, ALL);
  await send(page, 'slow');
  await expectStatuses(cards(page), ['running', 'running']);
  await page.reload();
  await expectStatuses(cards(page), ['complete', 'complete']);
  await expectAgent(page, 'idle');
  expect([await texts(page, 0), await texts(page, 1)]).toEqual([
    [counted('Alpha')],
    [counted('Bravo')],
  ]);
});

test('Stop ends the run on the server, and the thread goes on @server', async ({ page }) => {
  await openWith(page, ALL);
  await send(page, 'slow');
  await expectStatuses(cards(page), ['running', 'running']);
  const cancelled = page.waitForResponse(/\/cancel/);
  await button(page, 'Stop').click();
  await cancelled;
  await alsoAfterReload(page, () => expectStatuses(cards(page), ['stopped', 'stopped']));
  await run(page, 'Hello');
  expect((await texts(page)).at(-1)).toBe('You said: Hello');
});

test('cards and an approval outlast the server @server', async ({ page }) => {
  await openWith(page, ALL);
  await run(page, 'two');
  await run(page, 'deep-approval', 'suspended');
  await server.stop();
  server = await start(new URL(server.url).port);
  faults = [];

  await page.reload();
  await button(page, 'Approve').click();
  await expectAgent(page, 'idle');
  await expect(cards(page, 'manager')).toHaveAttribute('data-status', 'complete');
  await expect(await open(cards(page).nth(1))).toContainText('Working on bravo.');
});
