import type { Locator, Page } from '@playwright/test';
import suggestions from '../../demo/agents/tanstack/suggestions.json' with { type: 'json' };
import { expect, send, test as base } from '../support/test.js';

/** The demo's TanStack desk, as a user meets it. */
export class Desk {
  readonly log: Locator;

  constructor(readonly page: Page) {
    this.log = page.getByRole('log');
  }

  /** Types one of the desk's suggestions. */
  ask(key: keyof typeof suggestions) {
    return send(this.page, suggestions[key].message);
  }

  cards(name?: string, within = this.log) {
    return within.locator(name ? `chat-subagent[data-name="${name}"]` : 'chat-subagent');
  }

  /** Waits until the transcript's cards are exactly these, each as "name status". */
  async expectCards(...expected: string[]) {
    const read = () =>
      this.cards().evaluateAll((cards) =>
        cards.map(({ dataset }) => `${dataset['name']} ${dataset['status']}`),
      );
    await expect.poll(read, { intervals: [50] }).toEqual(expected);
  }

  expectStatus(status: string) {
    return expect(this.page.locator('chat')).toHaveAttribute('data-status', status);
  }

  /** Opens a card that has folded. */
  async open(card: Locator) {
    await card.getByRole('button', { expanded: false }).first().click();
    return card;
  }
}

export const test = base.extend<{ desk: Desk }>({
  desk: async ({ page }, use) => {
    await page.goto('/tanstack');
    await use(new Desk(page));
  },
});

export { expect, send };
