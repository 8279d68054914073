import { banner, composer, expectStored, forms, message, queued } from '../durability/support.js';
import {
  button,
  cards,
  CASES,
  expectAgent,
  expectStatuses,
  run,
  texts,
} from '../langgraph/page.js';
import { expect, send } from '../support/test.js';
import { runsOf, test } from './test.js';

test('stopped text, a held message and a draft outlast a reload', async ({ page, openLab }) => {
  await openLab(CASES);
  await send(page, 'slow-text');
  await expect(message(page, 'assistant')).toContainText('Root counts 1 2');
  await send(page, 'Queued');
  await button(page, 'Stop').click();
  const said = await texts(page);
  await composer(page).fill('Half');
  await expectStored(page, 'Half');
  await page.reload();
  await expectAgent(page, 'idle');
  expect(await texts(page)).toEqual(said);
  await expect(queued(page)).toHaveText(['Queued']);
  await expect(composer(page)).toHaveValue('Half');
});

test('answers outlast a reload and a restart of every replica, and go once', async ({
  page,
  openLab,
  deployment,
}) => {
  await openLab(CASES);
  await run(page, 'two-gated', 'suspended');
  await button(forms(page).first(), 'Edit').click();
  await forms(page).first().getByRole('textbox').fill('zulu');
  await button(forms(page).first(), 'Approve').click();
  await expectStored(page, '"kind":"answer"');
  await page.reload();
  await expect(forms(page).first()).toContainText('You approved this with changes');

  await Promise.all(deployment.replicas.map((replica) => replica.stop()));
  await button(forms(page).last(), 'Approve').click();
  await expect(banner(page)).toHaveText('Reconnecting…');
  for (const replica of deployment.replicas) await replica.start();
  await expectStatuses(cards(page), ['complete']);
  await expectAgent(page, 'idle');
  expect((await texts(page, 0)).at(-1)).toMatch(/Published zulu\..*Published bravo\./s);
  expect(await runsOf(page)).toHaveLength(2);
});
