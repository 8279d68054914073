import type { Page } from '@playwright/test';
import {
  alsoAfterReload,
  button,
  cards,
  CASES,
  counted,
  expectAgent,
  expectStatuses,
  open,
  texts,
} from '../langgraph/page.js';
import { expect, send } from '../support/test.js';
import { expectCounting, watchCounting } from './counting.js';
import type { Replica } from './replica.js';
import { runsOf, test } from './test.js';

/** Starts runs until one is streamed by one replica and executed by the other. */
async function startSplitRun(page: Page, replicas: Replica[]) {
  for (let attempt = 1; ; attempt++) {
    const answer = page.waitForResponse(/\/runs\/stream$/);
    await send(page, 'slow');
    const headers = (await answer).headers();
    const runId = headers['content-location']!.split('/').at(-1)!;
    const findExecutor = () => replicas.find((replica) => replica.hasExecuted(runId));
    await expect.poll(findExecutor).toBeDefined();
    const streams = replicas.find(({ address }) => headers['x-replica']!.endsWith(address))!;
    if (streams !== findExecutor()) {
      await expect(cards(page).first()).toContainText('Alpha counts 1 2 3');
      return { streams, executes: findExecutor()! };
    }

    const cancelled = page.waitForResponse(/\/cancel/);
    await button(page, 'Stop').click();
    await cancelled;
    // nginx and the workers both take turns, and an extra request puts them out of step.
    if (attempt % 2 === 1) await runsOf(page);
    await page.evaluate('agent.switchThread(null)');
  }
}

const CASES_OF_LOSS = [
  ['streams', 'SIGTERM'],
  ['streams', 'SIGKILL'],
  ['executes', 'SIGTERM'],
  ['executes', 'SIGKILL'],
] as const;

for (const [role, signal] of CASES_OF_LOSS) {
  test(`${signal} to the replica that ${role} a run loses and doubles nothing`, async ({
    page,
    openLab,
    deployment,
  }) => {
    const counting = await watchCounting(page);
    await openLab(CASES);
    const run = await startSplitRun(page, deployment.replicas);
    const joins: string[] = [];
    page.on(
      'request',
      (request) => request.url().includes('/stream') && joins.push(request.method()),
    );

    try {
      run[role].signal(signal);
      await expectAgent(page, 'idle');
    } finally {
      await run[role].stop();
    }

    expectCounting(counting);
    expect(joins).not.toContain('POST');
    if (role === 'streams') expect(joins).toContain('GET');
    expect(await runsOf(page)).toEqual(['success']);
    await alsoAfterReload(page, async () => {
      await expect.poll(() => texts(page)).toEqual(['slow', 'Starting.', 'All done.']);
      await expectStatuses(cards(page), ['complete', 'complete']);
      await open(cards(page).last());
      await expect.poll(() => texts(page, 1)).toEqual([counted('Bravo')]);
    });
  });
}
