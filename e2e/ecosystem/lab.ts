import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { expect } from '../support/test.js';

/** The lab's options for one of the ecosystem's graphs. */
export const graph = (assistantId: string) => ({ apiUrl: '/ecosystem', assistantId });

/** Runs axe on the page as it is. */
export async function expectAccessible(page: Page): Promise<void> {
  const axe = new AxeBuilder({ page }).setLegacyMode().include('chat');
  const { violations } = await axe.options({ resultTypes: ['violations'] }).analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual(
    [],
  );
}
