import { expect, test } from './desk.js';

test('parallel approvals are answered one at a time, each in its card', async ({ desk }) => {
  await desk.ask('approval');
  await desk.expectCards('flight-plan-filer suspended', 'flight-plan-filer suspended');
  const [first, second] = [desk.cards().first(), desk.cards().last()];
  await first.getByRole('button', { name: 'Edit' }).click();
  await first.getByLabel('altitude').fill('18000');
  await first.getByRole('button', { name: 'Approve' }).click();
  await second.getByRole('button', { name: 'Reject' }).click();
  await second.getByLabel('Reason').fill('Too foggy.');
  await second.getByRole('button', { name: 'Reject' }).click();

  await desk.expectCards('flight-plan-filer complete', 'flight-plan-filer complete');
  await expect(desk.log).toContainText('Filed KASE to KDEN at 18000 ft.');
  await expect(desk.log).toContainText('KDEN to KSFO was not filed. Too foggy.');
});

test('a nested approval suspends both cards, and is gone once answered', async ({ desk, page }) => {
  await desk.ask('nestedApproval');
  await desk.expectCards('regional-lead suspended', 'flight-plan-filer suspended');
  await desk.cards('flight-plan-filer').getByRole('button', { name: 'Approve' }).click();
  await desk.expectCards('regional-lead complete');
  await page.reload();
  await expect(desk.log).toContainText('Filed KASE to KDEN at 16000 ft.');
  await expect(page.getByRole('button', { name: 'Approve' })).toHaveCount(0);
});

test('a question is answered in words', async ({ desk, page }) => {
  await desk.ask('question');
  await page.getByLabel('Your answer').fill('Yes');
  await page.getByRole('button', { name: 'Respond' }).click();
  await desk.expectCards('weather-analyst complete');
});

test('browser tools answer by themselves, or through their view', async ({ desk }) => {
  await desk.ask('localTime');
  await expect(desk.log).toContainText(/Your browser says: .*\d:\d\d/);
  await desk.ask('runway');
  await desk.log.getByRole('button', { name: /^(Runway )?34L$/ }).click();
  await expect(desk.log).toContainText('You chose runway 34L.');
});
