import type { Page } from '@playwright/test';
import { expect, send } from '../support/test.js';

export const button = (page: Pick<Page, 'getByRole'>, name: string) =>
  page.getByRole('button', { name, exact: true });

/** Sends a message, and waits until its run has ended or is waiting for an answer. */
export async function ask(page: Page, message: string) {
  await send(page, message);
  await expect(page.locator('[data-role=user]').last()).toContainText(message);
  await settled(page);
}

export const settled = (page: Page) =>
  expect(page.locator('chat')).toHaveAttribute('data-status', /idle|suspended|error/);

/** Lets the page lay out and react to that. */
export const frames = (page: Page, count = 3) =>
  page.evaluate(async (left) => {
    while (left--) await new Promise(requestAnimationFrame);
  }, count);

/** Stores a thread of numbered messages of uneven height on the real server. */
export async function seedThread(graph: string, count: number, assistant = 'cases') {
  const post = async (path: string, body: object) => {
    const headers = { 'content-type': 'application/json' };
    const response = await fetch(graph + path, {
      method: 'POST',
      headers,
      body: JSON.stringify(body),
    });
    expect(response.status, await response.clone().text()).toBe(200);
    return response.json();
  };
  const messages = Array.from({ length: count }, (_, i) => ({
    id: `m${i}`,
    type: i % 2 ? 'ai' : 'human',
    content: `Message ${i + 1}.${i % 2 ? '\n\nMore.'.repeat(i % 7) : ''}`,
  }));
  const { thread_id } = await post('/threads', { metadata: { graph_id: assistant } });
  await post(`/threads/${thread_id}/state`, { values: { messages }, as_node: '__start__' });
  return thread_id as string;
}
