import type { Page } from '@playwright/test';
import { alsoAfterReload, button, expectAgent, run } from '../langgraph/page.js';
import { expect, test } from '../support/test.js';
import { expectAccessible, graph } from './lab.js';

test.use({ reducedMotion: 'reduce' });
test.beforeEach(({ openLab }) => openLab(graph('approvals')));

const calls = (page: Page) => page.locator('chat-tool-call');
const decisions = (page: Page) =>
  page.locator('chat-interrupt').getByRole('button', { name: /Approve|Edit|Reject|Respond/ });

test('a per-call approval shows the arguments that ran, or the rejection @server', async ({
  page,
}) => {
  await run(page, 'both', 'suspended');
  await alsoAfterReload(page, () => expect(decisions(page)).toHaveCount(8));
  const [first, second] = [calls(page).first(), calls(page).last()];
  await button(first, 'Edit').click();
  await first.getByLabel('altitude').fill('12000');
  await button(first, 'Approve').click();
  await button(second, 'Reject').click();
  await second.getByLabel('Reason').fill('Too late.');
  await button(second, 'Reject').click();
  await expectAgent(page, 'idle');

  await alsoAfterReload(page, async () => {
    await expect(first).toContainText(/altitude 12000\s*Edited/);
    await expect(second).toContainText(/Rejected\s*Too late\./);
    await expect(page.getByRole('log')).toContainText('Filed to KDEN at 12000 ft.');
  });
  await expectAccessible(page);
});

test("an answer in the tool's place says that it did not run @server", async ({ page }) => {
  await run(page, 'file', 'suspended');
  await button(page, 'Respond').click();
  await calls(page).getByRole('textbox').fill('Filed by phone.');
  await button(page, 'Respond').click();
  await alsoAfterReload(page, () =>
    expect(calls(page)).toContainText(/Not run\s*Filed by phone\./),
  );
});

test('an Agent Inbox request and a yes-or-no question have buttons @server', async ({ page }) => {
  await run(page, 'inbox', 'suspended');
  await expect(decisions(page)).toHaveCount(4);
  await button(page, 'Approve').click();
  await expect(page.getByRole('log')).toContainText('Results: Sent: Runway 15 is closed.');
  await expectAgent(page, 'idle');

  await run(page, 'confirm', 'suspended');
  await button(page, 'No').click();
  await expect(page.getByRole('log')).toContainText('Results: No fuel ordered.');
});
