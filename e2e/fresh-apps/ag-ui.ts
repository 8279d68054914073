import { chromium, expect } from '@playwright/test';
import { findChromium } from '../support/chromium.js';
import { send } from '../support/test.js';

const timeout = 60_000;

/** Sends the TanStack desk a message from a served app, and waits for its card. */
export async function checkAgUi(url: string) {
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const page = await browser.newPage();
    await page.goto(url, { timeout });
    await send(page, 'Get the weather at KDEN.');
    await expect(page.locator('chat-subagent[data-status="complete"]')).toBeVisible({ timeout });
  } finally {
    await browser.close();
  }
}
