import suggestions from '../../demo/agents/shared/suggestions.json' with { type: 'json' };
import { expect, test } from '../support/test.js';
import {
  alsoAfterReload,
  button,
  cards,
  CASES,
  expectAgent,
  expectStatuses,
  open,
  run,
  texts,
} from './page.js';

test('a filer asks on its own calls, and takes an edit and a rejection', async ({
  page,
  openLab,
}) => {
  await openLab();
  await run(page, suggestions.approval.message, 'suspended');
  const asks = cards(page).locator('chat-tool-call chat-interrupt');
  await alsoAfterReload(page, async () => {
    await expectStatuses(cards(page), ['suspended']);
    await expect(asks).toHaveCount(2);
  });

  await button(asks.first(), 'Edit').click();
  await asks.first().getByLabel('altitude').fill('19000');
  await button(asks.first(), 'Approve').click();
  await button(asks.last(), 'Reject').click();
  await asks.last().getByRole('textbox').fill('Too late in the day.');
  await button(asks.last(), 'Reject').click();

  await alsoAfterReload(page, async () => {
    await expectStatuses(cards(page), ['complete']);
    await expectAgent(page, 'idle');
    const card = await open(cards(page));
    await expect(card).toContainText('Filed KASE to KDEN at 19000 ft.');
    await expect(card).toContainText('Too late in the day.');
    await expect(page.locator('chat-interrupt')).toHaveCount(0);
  });
});

test('an approval three levels down suspends every card above it', async ({ page, openLab }) => {
  await openLab(CASES);
  await run(page, 'deep-approval', 'suspended');
  await alsoAfterReload(page, () => expectStatuses(cards(page), Array(3).fill('suspended')));
  const clerk = cards(cards(cards(page, 'manager'), 'supervisor'), 'clerk');
  await button(clerk.locator('chat-tool-call'), 'Approve').click();
  await expect
    .poll(() => texts(page, 0))
    .toEqual(['Manager here.', 'Manager: Supervisor: Results: Published alpha.']);
});

test('parallel approvals are answered one at a time', async ({ page, openLab }) => {
  await openLab(CASES);
  await run(page, 'parallel-approvals', 'suspended');
  await button(cards(page).last(), 'Approve').click();
  await alsoAfterReload(page, async () => {
    await expectStatuses(cards(page), ['suspended', 'complete']);
    await expectAgent(page, 'suspended');
    await expect(page.locator('chat-interrupt')).toHaveCount(1);
  });
  await button(cards(page).first(), 'Respond').click();
  await cards(page).first().getByRole('textbox').fill('Done by hand.');
  await button(cards(page).first(), 'Respond').click();
  await expectStatuses(cards(page), ['complete', 'complete']);
  expect((await texts(page, 0)).at(-1)).toContain('Done by hand.');
});

test('a second approval shows after the first was answered on a reloaded page', async ({
  page,
  openLab,
}) => {
  await openLab(CASES);
  await run(page, 'approval-twice', 'suspended');
  await page.reload();
  await button(page, 'Approve').click();
  await alsoAfterReload(page, () => expect(page.locator('chat-interrupt')).toContainText('bravo'));
  await button(page, 'Approve').click();
  await expectStatuses(cards(page), ['complete']);
  expect(await texts(page, 0)).toEqual([
    'Clerk here.',
    'One more.',
    'Results: Published alpha. Published bravo.',
  ]);
});

test('a gated call beside a free one takes one decision', async ({ page, openLab }) => {
  await openLab(CASES);
  await run(page, 'gated-and-free', 'suspended');
  await button(page, 'Approve').click();
  await expect
    .poll(async () => (await texts(page, 0)).at(-1))
    .toBe('Results: Echoed free. Published alpha.');
});

test('only the decisions that the server allows are offered', async ({ page, openLab }) => {
  await openLab(CASES);
  await run(page, 'root-approval', 'suspended');
  await expect(
    page.locator('chat-interrupt').getByRole('button', { name: /Approve|Edit|Reject|Respond/ }),
  ).toHaveText(['Approve', 'Reject']);
});

for (const message of ['odd-interrupt', 'child-interrupt', 'loose-interrupt']) {
  test(`${message} gets a plain form`, async ({ page, openLab }) => {
    await openLab(CASES);
    await run(page, message, 'suspended');
    const form = (message === 'child-interrupt' ? cards(page) : page).locator('chat-interrupt');
    await alsoAfterReload(page, () => expect(form).toHaveCount(1));
    await form.getByRole('textbox').fill('Go ahead');
    await button(form, 'Respond').click();
    await expectAgent(page, 'idle');
    expect((await texts(page)).at(-1)).toMatch(/All done|Go ahead/);
  });
}

test('a new message, or stop(), abandons what was waiting', async ({ page, openLab }) => {
  await openLab(CASES);
  await run(page, 'gated-and-free', 'suspended');
  await run(page, 'gated-and-free', 'suspended');
  await expectStatuses(cards(page), ['stopped', 'suspended']);
  const cleared = page.waitForResponse(
    (response) => response.request().method() === 'POST' && response.url().endsWith('/state'),
  );
  await page.evaluate(() => (window as any).agent.stop());
  await cleared;
  await alsoAfterReload(page, async () => {
    await expectStatuses(cards(page), ['stopped', 'stopped']);
    await expectAgent(page, 'idle');
  });
});
