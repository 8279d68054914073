import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { expect, test } from '../support/test.js';

export const composer = (page: Page) => page.getByRole('textbox', { name: 'Message', exact: true });

/** Checks the page with axe, and leaves a screenshot of it among the test's results. */
export async function expectAccessible(page: Page, name = 'page') {
  await page.screenshot({ path: test.info().outputPath(`${name}.png`) });
  const tags = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().withTags(tags).analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => [id, html]))).toEqual([]);
}
