import { expect, send } from '../support/test.js';
import { CREATE, STREAM, test, type FaultProxy } from './fault-proxy.js';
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
} from './page.js';

const through = (gateway: FaultProxy) => ({
  ...CASES,
  apiUrl: gateway.url,
  reconnect: { attempts: 3, delay: 10, idleTimeout: 1500 },
});

async function expectOneWholeRun(page: any, graph: string) {
  await expectAgent(page, 'idle');
  expect(await texts(page)).toEqual(['two', 'Starting.', 'All done.']);
  await open(cards(page).last());
  await expect.poll(() => texts(page, 1)).toEqual(['Working on bravo.', 'Bravo is handled.']);
  expect(await runsOf(graph, threadOf(page))).toEqual(['success']);
}

for (const stream of ['cut', 'stall', 'half-close', 'garble'] as const) {
  test(`a stream survives a ${stream}, twice`, async ({ page, openLab, gateway, servers }) => {
    gateway.faults = [{ on: STREAM, stream, after: 12_000, times: 2 }];
    await openLab(through(gateway));
    await send(page, 'two');
    await expectOneWholeRun(page, servers.graph);
    expect(gateway.hits).toBeGreaterThan(0);
  });
}

test('a stream that cannot be rejoined says so, and is rejoined later with a new token', async ({
  page,
  openLab,
  gateway,
  servers,
}) => {
  gateway.faults = [
    { on: STREAM, stream: 'cut', after: 12_000 },
    { on: /^GET/, status: 503, times: 99 },
  ];
  await openLab(through(gateway));
  await page.evaluate(() => ((window as any).labHeaders = { Authorization: 'old' }));
  await send(page, 'two');
  await expect(page.locator('chat-connection')).toHaveText('Reconnecting…');

  await page.evaluate(() => ((window as any).labHeaders = { Authorization: 'new' }));
  gateway.faults = [];
  await expectOneWholeRun(page, servers.graph);
  await expectStatuses(cards(page), ['complete', 'complete']);
  expect([...new Set(gateway.log.map((each) => each.authorization))]).toEqual(['old', 'new']);
});

test('each refusal names its cause and keeps the message, and Retry then runs it once', async ({
  page,
  openLab,
  gateway,
  servers,
}) => {
  const causes = {
    401: 'not signed in',
    403: 'not allowed',
    404: 'does not know',
    422: 'could not accept',
    429: 'too many requests',
    500: 'failed',
  };
  gateway.faults = Object.keys(causes).map((status) => ({
    on: CREATE,
    status: Number(status),
    // A 401 is repeated once.
    times: status === '401' ? 2 : 1,
  }));
  await openLab(through(gateway));
  await send(page, 'two');
  for (const [status, cause] of Object.entries(causes)) {
    await expect(page.getByRole('alert')).toContainText(
      new RegExp(`${cause}.*${status}.*Said the proxy`),
    );
    await expect(page.locator('chat-message[data-status="unsent"]')).toContainText('two');
    await button(page, 'Retry').click();
  }
  await expectOneWholeRun(page, servers.graph);
});

test('a 504 for a run that did start is followed, not repeated', async ({
  page,
  openLab,
  gateway,
  servers,
}) => {
  gateway.faults = [{ on: CREATE, status: 504, forwards: true }];
  await openLab(through(gateway));
  await send(page, 'two');
  await expectOneWholeRun(page, servers.graph);
});

test('the chat finds the run after such a 504, if the first look could not', async ({
  page,
  openLab,
  gateway,
  servers,
}) => {
  gateway.faults = [
    { on: CREATE, status: 504, forwards: true },
    { on: /^GET .*\/runs$/, status: 504 },
  ];
  await openLab(through(gateway));
  await send(page, 'two');
  await expectOneWholeRun(page, servers.graph);
});

test('a message sent while the server is down goes with the next one', async ({
  page,
  openLab,
  gateway,
}) => {
  await openLab(through(gateway));
  await page.route(`${gateway.url}/**`, (route) => route.abort('connectionrefused'));
  await run(page, 'First', 'error');
  await expect(page.getByRole('alert')).toContainText('cannot be reached');
  await run(page, 'Second', 'error');
  await page.unrouteAll();
  await expectAgent(page, 'idle');
  await page.reload();
  await expectAgent(page, 'idle');
  expect(await texts(page)).toEqual(['First', 'Second', 'You said: Second']);
});

test('a thread that does not exist says so', async ({ page, openLab }) => {
  for (const thread of [crypto.randomUUID(), 'mistyped']) {
    await openLab(CASES, { thread });
    await expect(page.getByRole('alert')).toContainText(
      'This chat was deleted, or does not exist.',
    );
  }
});

test('a turn that was sent together with an earlier message can be regenerated', async ({
  page,
  openLab,
  gateway,
}) => {
  gateway.faults = [{ on: CREATE, status: 429 }];
  await openLab(through(gateway));
  await run(page, 'First', 'error');
  await run(page, 'Second');
  gateway.faults = [{ on: CREATE, status: 429 }];
  for (let tries = 0; tries < 2; tries++) {
    await page.evaluate(() =>
      (window as any).agent.regenerate((window as any).agent.messages().at(-1)),
    );
  }
  await page.reload();
  await expectAgent(page, 'idle');
  expect(await texts(page)).toEqual(['First', 'Second', 'You said: Second']);
  await expect(page.getByText('2 / 2')).toBeVisible();
});

test('a page without crypto.randomUUID, as on plain HTTP, works', async ({
  page,
  openLab,
  servers,
}) => {
  await page.addInitScript(() => delete (Crypto.prototype as any).randomUUID);
  await openLab(CASES);
  await send(page, 'two');
  await expectOneWholeRun(page, servers.graph);
});
