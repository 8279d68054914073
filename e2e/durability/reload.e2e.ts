import { CREATE, test } from '../langgraph/fault-proxy.js';
import {
  alsoAfterReload,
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
import { expect, send } from '../support/test.js';
import { composer, expectStored, forms, message, queued, stored } from './support.js';

test.describe('what a person did is kept @server', () => {
  test('a draft, a file, held messages and stopped text', async ({ page, openLab }) => {
    await openLab(CASES);
    await send(page, 'slow-text');
    await expect(message(page, 'assistant')).toContainText('Root counts 1 2');
    for (const text of ['A', 'B']) await send(page, text);
    await button(page, 'Stop').click();
    const [, said] = await texts(page);
    const file = { name: 'notes.txt', mimeType: 'text/plain', buffer: Buffer.from('Fuel') };
    await page.locator('[type=file]').setInputFiles(file);
    await composer(page).fill('C');
    await expectStored(page, 'notes.txt');
    await alsoAfterReload(page, async () => {
      await expectAgent(page, 'idle');
      await expect(queued(page)).toHaveText(['A', 'B']);
      await expect(composer(page)).toHaveValue('C');
      await expect(page.locator('chat-composer')).toContainText('notes.txt');
      await expect(message(page, 'assistant')).toHaveAttribute('data-status', 'stopped');
      expect(await texts(page)).toEqual(['slow-text', said]);
    });
    await button(page, 'Remove notes.txt').click();
    await run(page, 'C');
    await expect(queued(page)).toHaveText(['A', 'B']);
    await button(page, 'Remove A').dblclick();
    await expect(queued(page)).toHaveText(['B']);
  });

  test('an edited answer, which can be undone, and a half-typed reason', async ({
    page,
    openLab,
  }) => {
    await openLab(CASES);
    await run(page, 'two-gated', 'suspended');
    const [first, second] = [forms(page).first(), forms(page).last()];
    await button(first, 'Edit').click();
    await first.getByRole('textbox').fill('zulu');
    await first.getByRole('textbox').press('Enter');
    await button(second, 'Reject').click();
    await second.getByLabel('Reason').fill('Too fo');
    await expectStored(page, 'Too fo');
    await alsoAfterReload(page, async () => {
      await expect(first).toContainText(/zulu.*You approved this with changes/);
      await expect(second.getByLabel('Reason')).toHaveValue('Too fo');
    });
    await button(first, 'Undo').click();
    await button(first, 'Approve').click();
    await button(second, 'Cancel').click();
    await button(second, 'Approve').click();
    await expectStatuses(cards(page), ['complete']);
    expect((await texts(page, 0)).at(-1)).toMatch(/Published zulu\..*Published bravo\./s);
  });

  test('a refused message, which can be changed and blocks nothing', async ({
    page,
    openLab,
    gateway,
  }) => {
    gateway.faults = [{ on: CREATE, status: 413, times: 2 }];
    await openLab({ ...CASES, apiUrl: gateway.url });
    await run(page, 'Huge', 'error');
    await expect(page.getByRole('alert')).toContainText('too large');
    await expectStored(page, 'refused');
    await page.reload();
    await button(page, 'Change').click();
    await expect(composer(page)).toHaveValue('Huge');
    await run(page, 'Large', 'error');
    await run(page, 'Small');
    expect(await texts(page)).toEqual(['Small', 'You said: Small']);
    await expect(queued(page)).toHaveText(['Large']);
  });

  test('a first message whose page is reloaded before any reply', async ({
    page,
    openLab,
    gateway,
    servers,
  }) => {
    gateway.faults = [{ on: /^POST \/threads$/, until: new Promise(() => undefined) }];
    await openLab({ ...CASES, apiUrl: gateway.url });
    await send(page, 'First');
    await send(page, 'Second');
    await expectStored(page, 'Second');
    await expect.poll(() => gateway.faults[0]!.times).toBe(0);
    await page.reload();
    await expect(message(page, 'assistant')).toHaveText([/said: First/, /said: Second/]);
    expect(await runsOf(servers.graph, threadOf(page))).toHaveLength(2);
  });

  test('two quick messages, in their own thread', async ({ page, openLab, gateway }) => {
    let release!: () => void;
    gateway.faults = [{ on: /^POST \/threads$/, until: new Promise<void>((go) => (release = go)) }];
    await openLab({ ...CASES, apiUrl: gateway.url });
    for (const text of ['First', 'Second']) await send(page, text);
    const [id] = await page.evaluate(() => (window as any).agent.messages().map((m: any) => m.id));
    await page.evaluate(() => (window as any).agent.switchThread(null));
    release();
    await run(page, 'Other');
    expect(await texts(page)).toEqual(['Other', 'You said: Other']);
    await page.evaluate((thread) => (window as any).agent.switchThread(thread), id);
    await expect(message(page, 'assistant')).toHaveText([/said: First/, /said: Second/]);
  });

  test('times, tokens, the chosen version and an open editor', async ({ page, openLab }) => {
    const figures = () =>
      page.evaluate(() => {
        const { agent } = window as any;
        const times = [...agent.subagents().values()].map((c: any) => [c.startedAt(), c.endedAt()]);
        return { times, usage: agent.usage(), isPartial: agent.isUsagePartial() };
      });
    await openLab(CASES);
    await composer(page).fill('two');
    await button(page, 'Send').dblclick();
    await expectStatuses(cards(page), ['complete', 'complete']);
    await expectAgent(page, 'idle');
    const live = await figures();
    await page.reload();
    await expect.poll(figures).toEqual(live);

    await button(page, 'Regenerate').dblclick();
    await expect(page.getByText('2 / 2')).toBeVisible();
    await expectAgent(page, 'idle');
    await button(page, 'Previous version').click();
    await expect(page.getByText('1 / 2')).toBeVisible();
    await button(page, 'Edit message').click();
    await page.getByRole('textbox', { name: 'Edit message' }).fill('Half an ed');
    await expectStored(page, 'Half an ed');
    await page.reload();
    await expect(page.getByRole('textbox', { name: 'Edit message' })).toHaveValue('Half an ed');
    await button(page, 'Cancel').click();
    await expect(page.getByText('1 / 2')).toBeVisible();
  });

  test('a queued message, when an edit replaces its branch', async ({ page, openLab }) => {
    await openLab(CASES);
    await send(page, 'slow-text');
    await expect(message(page, 'assistant')).toContainText('Root counts');
    await send(page, 'Queued');
    await page.evaluate(() =>
      (window as any).agent.edit((window as any).agent.messages()[0], 'New'),
    );
    expect(await texts(page)).toEqual(['New', 'You said: New']);
    await expect(page.locator('chat-queue')).toContainText(/Queued\s*Held/);
  });
});

test('an owner’s work outlasts the tab, is hidden from the next, and can be erased', async ({
  page,
  context,
  openLab,
}) => {
  await openLab({ ...CASES, owner: 'ann' });
  await composer(page).fill('Private');
  await expectStored(page, 'Private');
  await page.goto('about:blank');
  const tab = await context.newPage();
  await openLab({ ...CASES, owner: 'ann' }, { page: tab });
  await expect(composer(tab)).toHaveValue('Private');
  for (const [owner, draft] of [
    ['bob', ''],
    ['ann', 'Private'],
  ] as const) {
    await tab.evaluate((next) => (window as any).labOwner.set(next), owner);
    await expect(composer(tab)).toHaveValue(draft);
  }
  await tab.evaluate(() => (window as any).eraseOwner('ann'));
  await expect(composer(tab)).toHaveValue('');
  expect(await stored(tab)).not.toContain('Private');
});

test('with storage blocked, the chat works and asks before unsent work is left', async ({
  page,
  openLab,
}) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException('Blocked', 'SecurityError');
    };
  });
  const asks = () =>
    page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
  await openLab(CASES);
  await run(page, 'Hello');
  expect(await asks()).toBe(false);
  await composer(page).fill('Unsent');
  await expect.poll(asks).toBe(true);
});

test('the popup page is restored, and queues a tap while an approval waits', async ({ page }) => {
  await page.goto('/popup');
  await page.getByRole('button', { name: /^Open chat/ }).click();
  await page.getByRole('button', { name: /File flight plans/ }).click();
  await expect(page.locator('chat')).toHaveAttribute('data-status', 'suspended');
  await page.reload();
  await expect(button(page, 'Open chat. It needs your answer')).toBeVisible();
  await page.getByRole('main').getByRole('button', { name: /KASE/ }).first().click();
  await page.getByRole('button', { name: /^Open chat/ }).click();
  await expect(queued(page)).toHaveText([/KASE/]);
  await expect(page.locator('chat')).toHaveAttribute('data-status', 'suspended');
});
