import type { Locator, Page } from '@playwright/test';
import { expectAgent } from '../langgraph/page.js';
import { expect } from '../support/test.js';

export const composer = (page: Page) => page.getByRole('textbox', { name: 'Message', exact: true });
export const queued = (page: Page) => page.locator('chat-queue .sortie-truncate');
export const forms = (page: Page) => page.locator('chat-interrupt');
export const banner = (page: Page) => page.locator('chat-connection');
export const message = (page: Page, role: string): Locator =>
  page.locator(`chat-message[data-role="${role}"]:not(chat-subagent *)`);

/** Opens the same address in another tab. */
export async function anotherTab(page: Page, status = 'idle'): Promise<Page> {
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await expectAgent(tab, status);
  return tab;
}

/** Opens the same address in a browser that shares nothing with this one. */
export async function anotherDevice(page: Page, status = 'idle'): Promise<Page> {
  const device = await page.context().browser()!.newPage();
  page.once('close', () => void device.close());
  await device.goto(page.url());
  await expectAgent(device, status);
  return device;
}

/** Everything in the browser's store, as text. Reading it waits for the writes that have begun. */
export function stored(page: Page): Promise<string> {
  return page.evaluate(async () => {
    const result = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
    if ((await indexedDB.databases()).length === 0) return '';
    const database = await result(indexedDB.open('ngx-sortie'));
    const all = await result(database.transaction('records').objectStore('records').getAll());
    database.close();
    return JSON.stringify(all);
  });
}

export const expectStored = (page: Page, text: string) =>
  expect.poll(() => stored(page)).toContain(text);
