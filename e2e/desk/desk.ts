import type { Page } from '@playwright/test';
import { expect, send } from '../support/test.js';

export const DESKS = [
  { wire: 'LangGraph @server', path: '/' },
  { wire: 'AG-UI', path: '/tanstack' },
];

export const DESKTOP = { width: 1440, height: 900 };
export const PHONE = { width: 360, height: 740 };

export const button = (page: Page, name: string | RegExp) =>
  page.getByRole('button', { name, exact: true });
export const composer = (page: Page) => page.getByRole('textbox', { name: 'Message', exact: true });
export const transcript = (page: Page) => page.getByRole('log');

/** Sends a message, and waits for these words and for the run's end. */
export async function ask(page: Page, message: string, reply: string | RegExp) {
  await send(page, message);
  await expect(transcript(page)).toContainText(reply);
  await expect(page.locator('chat')).not.toHaveAttribute('data-status', 'running');
}
