import { expect, send } from '../support/test.js';
import { CREATE, test } from './fault-proxy.js';
import {
  alsoAfterReload,
  button,
  cards,
  CASES,
  counted,
  expectAgent,
  expectStatuses,
  open,
  run,
  runsOf,
  texts,
  threadOf,
} from './page.js';

test('Stop on a card stops the run, and stays so through reloads and later turns', async ({
  page,
  openLab,
  servers,
}) => {
  await openLab(CASES);
  await send(page, 'slow');
  await expect(cards(page).first()).toContainText('Alpha counts 1 2 3');
  await button(cards(page).first(), 'Stop the whole run').click();
  await expect(
    (await open(cards(page).first())).locator('chat-message[data-status="stopped"]'),
  ).toContainText('Alpha counts 1 2 3');
  await expect.poll(() => runsOf(servers.graph, threadOf(page))).toEqual(['interrupted']);

  const expectStopped = () => expectStatuses(cards(page), ['stopped', 'stopped']);
  await alsoAfterReload(page, expectStopped);
  await expectAgent(page, 'idle');
  await run(page, 'patched-as-success');
  await alsoAfterReload(page, expectStopped);
});

test('text that is stopped in mid-sentence stays, marked, through the next turn', async ({
  page,
  openLab,
}) => {
  await openLab(CASES);
  await send(page, 'slow-text');
  await expect(page.getByText('Root counts 1 2 3')).toBeVisible();
  await button(page, 'Stop').click();
  await run(page, 'Next');
  await expect(page.locator('chat-message[data-status="stopped"]')).toContainText(
    'Root counts 1 2 3',
  );
  expect(await texts(page)).toEqual([
    'slow-text',
    expect.not.stringContaining('end.'),
    'Next',
    'You said: Next',
  ]);
});

test('Stop before the run has an id cancels it once it has', async ({
  page,
  openLab,
  gateway,
  servers,
}) => {
  let release!: () => void;
  gateway.faults = [{ on: CREATE, until: new Promise<void>((resolve) => (release = resolve)) }];
  await openLab({ ...CASES, apiUrl: gateway.url });
  await send(page, 'slow');
  await expect.poll(() => gateway.log.some(({ line }) => CREATE.test(line))).toBe(true);
  await button(page, 'Stop').click();
  release();
  await expect.poll(() => runsOf(servers.graph, threadOf(page))).toEqual(['interrupted']);
  await run(page, 'Next');
  expect(await texts(page)).toEqual(['slow', 'Next', 'You said: Next']);
});

test('a run goes on through a thread switch, a reload and a new tab, and no text doubles', async ({
  page,
  context,
  openLab,
  servers,
}) => {
  await openLab(CASES);
  await send(page, 'slow');
  await expect(cards(page).first()).toContainText('Alpha counts 1 2 3');
  const thread = threadOf(page);

  await page.evaluate(() => (window as any).agent.switchThread(null));
  await run(page, 'Elsewhere');
  expect(await texts(page)).toEqual(['Elsewhere', 'You said: Elsewhere']);
  await expect(cards(page)).toHaveCount(0);

  await page.evaluate((id) => (window as any).agent.switchThread(id), thread);
  await expectStatuses(cards(page), ['running', 'running']);
  await page.reload();
  await expect(cards(page).first()).toContainText('Alpha counts 1 2 3');
  expect(counted('Alpha')).toContain((await texts(page, 0)).join());
  const tab = await context.newPage();
  await openLab(CASES, { thread, page: tab });

  for (const each of [page, tab]) {
    await expectAgent(each, 'idle');
    await open(cards(each).last());
    await expect.poll(() => texts(each, 1)).toEqual([counted('Bravo')]);
    expect(await texts(each)).toEqual(['slow', 'Starting.', 'All done.']);
  }
  expect(await runsOf(servers.graph, thread)).toEqual(['success']);
});

test('destroying the injector ends every request', async ({ page, openLab, gateway, servers }) => {
  await openLab({ ...CASES, apiUrl: gateway.url, reconnect: { idleTimeout: 1000, delay: 10 } });
  await send(page, 'slow-text');
  await expect(page.getByText('Root counts 1 2 3')).toBeVisible();
  await page.evaluate(() => (window as any).destroyApp());
  await expect.poll(() => gateway.open).toBe(0);
  const sent = gateway.log.length;
  await expect.poll(() => runsOf(servers.graph, threadOf(page))).toEqual(['success']);
  expect(gateway.log).toHaveLength(sent);
});
