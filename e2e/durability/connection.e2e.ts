import type { Page } from '@playwright/test';
import { CREATE, STREAM, test, type FaultProxy } from '../langgraph/fault-proxy.js';
import {
  button,
  cards,
  CASES,
  expectAgent,
  expectStatuses,
  open,
  run,
  runsOf,
  texts,
  threadOf,
} from '../langgraph/page.js';
import { expect, send } from '../support/test.js';
import { banner, expectStored } from './support.js';

const through = (gateway: FaultProxy) => ({
  ...CASES,
  apiUrl: gateway.url,
  reconnect: { attempts: 1, delay: 10 },
});

const mend = (gateway: FaultProxy) => gateway.start(Number(new URL(gateway.url).port));

async function cutInMidRun(page: Page, gateway: FaultProxy): Promise<void> {
  await send(page, 'slow');
  await expect(cards(page).first()).toContainText('counts 1 2');
  await expectStatuses(cards(page), ['running', 'running']);
  gateway.stop();
  await expect(banner(page)).toHaveText('Reconnecting…');
}

test.describe('a lost connection @server', () => {
  test('is noticed when the line only falls silent', async ({ page, openLab, gateway }) => {
    let speak!: () => void;
    const until = new Promise<void>((resolve) => (speak = resolve));
    gateway.faults = [{ on: STREAM, stream: 'stall', after: 1 }];
    await openLab({ ...through(gateway), reconnect: { idleTimeout: 2000, delay: 10 } });
    await send(page, 'two');
    await expect.poll(() => gateway.hits, { intervals: [10] }).toBe(1);
    gateway.faults.push({ on: /./, times: Infinity, until });
    await expect(banner(page)).toHaveText('Reconnecting…');
    await expectAgent(page, 'running');
    speak();
    await expectStatuses(cards(page), ['complete', 'complete']);
    await expect(banner(page)).toBeEmpty();
  });

  test('changes no status, and the chat recovers by itself', async ({
    page,
    openLab,
    gateway,
    servers,
  }) => {
    await openLab(through(gateway));
    await cutInMidRun(page, gateway);
    await expect.poll(() => runsOf(servers.graph, threadOf(page))).toEqual(['success']);
    await expectStatuses(cards(page), ['running', 'running']);
    await expect(page.getByRole('alert')).toHaveCount(0);
    await mend(gateway);
    await expectStatuses(cards(page), ['complete', 'complete']);
    await expectAgent(page, 'idle');
    await expect(banner(page)).toBeEmpty();
    expect(await texts(page)).toEqual(['slow', 'Starting.', 'All done.']);
  });

  test('holds a Stop, says so, and delivers it', async ({ page, openLab, gateway, servers }) => {
    await openLab({ ...through(gateway), assistantId: 'watchers' });
    await run(page, 'watch 1 40');
    await expectStatuses(cards(page), ['running']);
    gateway.stop();
    await button(page, 'Stop watcher').click();
    await expectStatuses(cards(page), ['unknown']);
    await expect(await open(cards(page))).toContainText('Stop has not reached the server');
    await mend(gateway);
    await expectStatuses(cards(page), ['stopped']);

    await openLab(through(gateway));
    await cutInMidRun(page, gateway);
    await button(page, 'Stop').click();
    await expect(page.getByRole('alert')).toContainText('Stop has not reached the server');
    await expectStatuses(cards(page), ['unknown', 'unknown']);
    await mend(gateway);
    await page.evaluate(() => dispatchEvent(new Event('online')));
    await expectAgent(page, 'idle');
    // On a slow machine the run may have finished first, and the cards must then say that.
    await expect
      .poll(async () => {
        const [status] = await runsOf(servers.graph, threadOf(page));
        const shown = await cards(page).last().getAttribute('data-status');
        return `${status === 'success' ? 'success' : status === 'running' ? 'running' : 'ended'} ${shown}`;
      })
      .toMatch(/^(ended stopped|success complete)$/);
  });

  test('while offline keeps a message, and sends it once', async ({
    page,
    context,
    openLab,
    servers,
  }) => {
    await openLab(CASES);
    await run(page, 'Hello');
    await context.setOffline(true);
    await send(page, 'Again');
    await expect(banner(page)).toContainText('Offline');
    await context.setOffline(false);
    await expect(page.getByRole('log')).toContainText('You said: Again');
    expect(await runsOf(servers.graph, threadOf(page))).toHaveLength(2);
  });

  test('does not repeat an answer whose reply was lost, even after a reload', async ({
    page,
    openLab,
    gateway,
    servers,
  }) => {
    await openLab(through(gateway));
    await run(page, 'root-approval', 'suspended');
    gateway.faults = [
      { on: CREATE, status: 504, forwards: true },
      { on: /^GET/, status: 504, times: 99 },
    ];
    await button(page, 'Approve').click();
    await expect.poll(() => runsOf(servers.graph, threadOf(page))).toHaveLength(2);
    await expectStored(page, 'wasSent');
    await page.reload();
    gateway.faults = [];
    await expect(page.getByRole('log')).toContainText('Results: Published alpha.');
    await expectAgent(page, 'idle');
    expect(await runsOf(servers.graph, threadOf(page))).toHaveLength(2);
  });
});
