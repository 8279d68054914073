import type { Locator, Page } from '@playwright/test';
import { expect, send } from '../support/test.js';

export const CASES = { assistantId: 'cases' };
export const counted = (who: string) =>
  `${who} counts ${Array.from({ length: 60 }, (_, index) => index + 1).join(' ')} end.`;

export const cards = (within: Page | Locator, name?: string) =>
  within.locator(name ? `chat-subagent[data-name="${name}"]` : 'chat-subagent');

export const button = (within: Page | Locator, name: string) =>
  within.getByRole('button', { name, exact: true });

export async function expectStatuses(list: Locator, statuses: string[]): Promise<void> {
  const read = () => list.evaluateAll((all) => all.map((each) => each.getAttribute('data-status')));
  await expect.poll(read, { timeout: 25_000, intervals: [50] }).toEqual(statuses);
}

export async function expectAgent(page: Page, status: string): Promise<void> {
  const read = () => page.evaluate(() => (window as any).agent?.status());
  await expect.poll(read, { timeout: 25_000, intervals: [50] }).toBe(status);
}

/** Sends a message, and waits for its run to end. */
export async function run(page: Page, message: string, status = 'idle'): Promise<void> {
  await send(page, message);
  await expectAgent(page, status);
}

/** Unfolds a card. */
export async function open(card: Locator): Promise<Locator> {
  const header = card.locator('[aria-expanded]').first();
  await header.scrollIntoViewIfNeeded();
  if ((await header.getAttribute('aria-expanded')) === 'false') await header.click();
  return card;
}

/** The texts of the root's messages, or of those of its nth subagent. */
export function texts(page: Page, subagent?: number): Promise<string[]> {
  return page.evaluate((index) => {
    const { agent } = window as any;
    const transcript = index === undefined ? agent : [...agent.subagents().values()][index];
    return transcript.messages().map((message: any) => message.text());
  }, subagent);
}

/** Runs a check on the page as it is, and again after a reload. */
export async function alsoAfterReload(page: Page, check: () => Promise<void>): Promise<void> {
  await check();
  await page.reload();
  await check();
}

export const threadOf = (page: Page) => new URL(page.url()).searchParams.get('thread')!;

/** The statuses of a thread's runs, as the server has them. */
export async function runsOf(graph: string, threadId: string): Promise<string[]> {
  const runs: any[] = await (await fetch(`${graph}/threads/${threadId}/runs?limit=100`)).json();
  return runs.sort((a, b) => a.created_at.localeCompare(b.created_at)).map((each) => each.status);
}
