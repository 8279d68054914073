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
import { anotherDevice, anotherTab, composer, expectStored, message, queued } from './support.js';

test.describe('tabs and devices agree @server', () => {
  test('a tab follows another’s run, keeps its draft, and hears of a deletion', async ({
    page,
    openLab,
  }) => {
    await openLab({ ...CASES, owner: 'ann' });
    await run(page, 'Hello');
    const tab = await anotherTab(page);
    await composer(tab).fill('Mine');
    await expectStored(tab, 'Mine');
    await send(page, 'slow-text');
    await expect(message(tab, 'assistant').last()).toContainText('Root counts 1 2');
    await button(page, 'Stop').click();
    await expectAgent(tab, 'idle');
    await tab.reload();
    await expect(composer(tab)).toHaveValue('Mine');

    await page.evaluate((id) => (window as any).agent.threads.delete(id), threadOf(page));
    await expect(tab.getByRole('alert')).toContainText('This chat was deleted');
    await run(tab, 'Mine', 'error');
    await expect(tab.getByRole('alert')).toContainText('This chat was deleted');
    await expect(tab.getByText('Mine', { exact: true })).toBeVisible();
  });

  test('a stale device catches up before it regenerates, and queues behind a run', async ({
    page,
    openLab,
  }) => {
    await openLab(CASES);
    await run(page, 'Hello');
    const device = await anotherDevice(page);
    await run(page, 'Again');
    await device.evaluate(
      () => void (window as any).agent.regenerate((window as any).agent.messages()[1]),
    );
    await expect(device.locator('chat-queue')).toContainText(/Hello\s*Held/);
    await expect.poll(() => texts(device)).toEqual(await texts(page));

    await send(page, 'slow-text');
    await expect(message(page, 'assistant').last()).toContainText('Root counts');
    await send(device, 'Three');
    await expect(queued(device)).toHaveText(['Hello', 'Three']);
    await expect(message(device, 'assistant').last()).toContainText('You said: Three');
    await page.evaluate(() => dispatchEvent(new Event('focus')));
    await expect(message(page, 'assistant').last()).toContainText('You said: Three');
  });

  test('two devices on an old version both add to it', async ({ page, openLab }) => {
    await openLab(CASES);
    await run(page, 'Old');
    await page.evaluate(() =>
      (window as any).agent.edit((window as any).agent.messages()[0], 'New'),
    );
    const device = await anotherDevice(page);
    for (const each of [page, device]) {
      await button(each, 'Previous version').click();
      await expect(each.getByText('1 / 2')).toBeVisible();
      await expectAgent(each, 'idle');
    }
    await run(page, 'A');
    await send(device, 'B');
    await expect(message(device, 'assistant')).toHaveText([/said: Old/, /said: A/, /said: B/]);
  });

  test('an approval that was answered elsewhere is not answered again', async ({
    page,
    openLab,
    servers,
  }) => {
    await openLab(CASES);
    await run(page, 'root-approval', 'suspended');
    const device = await anotherDevice(page, 'suspended');
    await button(page, 'Approve').click();
    await expectAgent(page, 'idle');
    await device.evaluate(() => (window as any).agent.interrupts()[0].reject());
    await expect(device.getByText('Already answered')).toBeVisible();
    await expect(device.getByRole('log')).toContainText('Results: Published alpha.');
    expect(await runsOf(servers.graph, threadOf(page))).toHaveLength(2);
  });

  for (const act of ['regenerate', 'delete'] as const) {
    test(`a background task is stopped by ${act}`, async ({ page, openLab, servers }) => {
      await openLab({ assistantId: 'watchers' });
      await run(page, 'watch 1 40');
      await expectStatuses(cards(page), ['running']);
      const state = await page.request.get(`${servers.graph}/threads/${threadOf(page)}/state`);
      const { values } = await state.json();
      const [task] = Object.keys(values.asyncTasks ?? values.async_tasks);
      await expect.poll(() => runsOf(servers.graph, task!)).toEqual(['running']);
      await page.evaluate((name) => {
        const { agent } = window as any;
        return name === 'delete'
          ? agent.threads.delete(agent.threadId())
          : agent.edit(agent.messages()[0], 'Never mind');
      }, act);
      await expect.poll(() => runsOf(servers.graph, task!)).not.toContain('running');
    });
  }
});
