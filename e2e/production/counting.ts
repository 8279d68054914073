import type { Page } from '@playwright/test';
import { counted } from '../langgraph/page.js';
import { expect } from '../support/test.js';

/**
 * Collects every text that a counter's card shows, across reloads. A stored message replaces its
 * streamed text, so the last text alone would hide a doubled or dropped token.
 */
export async function watchCounting(page: Page): Promise<Set<string>> {
  const shown = new Set<string>();
  await page.exposeFunction('noteCounting', (text: string) => shown.add(text));
  await page.addInitScript(() => {
    new MutationObserver(() => {
      document.querySelectorAll('chat-subagent').forEach((card) => {
        const paragraphs = Array.from(
          card.querySelectorAll('chat-message sortie-markdown p'),
          (p) => p.textContent,
        );
        (window as any).noteCounting(paragraphs.join('').trim());
      });
    }).observe(document, { subtree: true, childList: true, characterData: true });
  });
  return shown;
}

export function expectCounting(shown: Set<string>): void {
  const whole = [counted('Alpha'), counted('Bravo')];
  expect(shown.size).toBeGreaterThan(4);
  expect([...shown].filter((text) => !whole.some((each) => each.startsWith(text)))).toEqual([]);
}
