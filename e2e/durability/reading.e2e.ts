import { button, cards, CASES, expectAgent, run } from '../langgraph/page.js';
import { expect, send, test } from '../support/test.js';
import { forms, message, queued } from './support.js';

const LONG = Array.from({ length: 60 }, (_, line) => `Line ${line}`).join('\n');

test('an approval shows every argument, even if they look like a file', async ({
  page,
  openLab,
}) => {
  await openLab(CASES);
  await run(page, 'many-arguments', 'suspended');
  await expect(forms(page).locator('dd')).toHaveText([
    'alpha',
    'https://files.test/plan.txt',
    'text/plain',
    '["tower"]',
    'true',
  ]);
});

test('a half-typed reason stays when its card is folded', async ({ page, openLab }) => {
  await openLab(CASES);
  await run(page, 'gated-and-free', 'suspended');
  await button(page, 'Reject').click();
  await page.getByLabel('Reason').fill('Too fo');
  await cards(page).locator('[aria-expanded]').first().click();
  await expect(page.locator('chat-run-state').getByLabel('Reason')).toHaveValue('Too fo');
});

test("the reader's place stays when another version is shown", async ({ page, openLab }) => {
  await openLab(CASES);
  await run(page, 'Hello');
  await run(page, LONG);
  await page.evaluate(() => window.agent.edit(window.agent.messages()[0]!, 'Hello again'));
  await run(page, LONG);
  await page.getByRole('log').press('Home');
  await button(page, 'Previous version').click();
  await expect(page.getByText('1 / 2')).toBeVisible();
  await expectAgent(page, 'idle');
  await expect(message(page, 'assistant').last()).toContainText('Line 59');
  await expect(page.getByText('1 / 2')).toBeInViewport();
});

test("the reader's place stays when a queued message goes out", async ({ page, openLab }) => {
  await openLab(CASES);
  await run(page, 'Hello');
  await run(page, LONG);
  await send(page, 'slow-text');
  await expectAgent(page, 'running');
  await send(page, 'Next');
  await expect(queued(page)).toHaveText(['Next']);
  await page.getByRole('log').press('Home');
  await expect
    .poll(() => page.evaluate(() => window.agent.messages().at(-1)?.text()))
    .toBe('You said: Next');
  await expectAgent(page, 'idle');
  await expect(message(page, 'user').first()).toBeInViewport();
});
