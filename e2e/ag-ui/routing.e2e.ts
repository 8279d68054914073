import { expect, test } from './desk.js';

test('a router picks main, then one name, then a child with input', async ({ desk }) => {
  await desk.ask('main');
  await expect(desk.log).toContainText('Ask for field data, weather, fuel or a flight plan.');
  await desk.expectCards();

  await desk.ask('oneName');
  await desk.expectCards('weather-analyst complete');

  await desk.ask('routedInput');
  await desk.expectCards('weather-analyst complete', 'fuel-planner complete');
  await expect(await desk.open(desk.cards('fuel-planner'))).toContainText(/tripGallons\W*18/);
  await expect(desk.log.locator('chat-plan')).toHaveCount(0);
});

test('a router picks a list, then names in an order', async ({ desk }) => {
  const both = ['field-researcher complete', 'weather-analyst complete'];
  await desk.ask('list');
  await desk.expectCards(...both);
  await desk.ask('ordered');
  await desk.expectCards(...both, ...both);
  await expect(desk.log.locator('chat-plan')).toContainText(['in parallel', 'one after another']);
});

for (const [key, picker] of [
  ['steps', 'a router'],
  ['decided', 'subagentRoute with then'],
] as const) {
  test(`${picker} picks steps, and the writer reads the reports`, async ({ desk }) => {
    await desk.ask(key);
    await desk.expectCards(
      'field-researcher complete',
      'weather-analyst complete',
      'briefing-writer complete',
    );
    const steps = desk.log.locator('chat-plan li[data-status]');
    await expect(desk.cards(undefined, steps.first())).toHaveCount(2);
    const writer = await desk.open(desk.cards('briefing-writer', steps.last()));
    await expect(writer).toContainText(/Briefing for.*sits at.*wind/s);
  });
}

test('later steps wait, through a reload, until an approval lets the plan go on', async ({
  desk,
  page,
}) => {
  await desk.ask('routedApproval');
  await desk.expectStatus('suspended');
  await page.reload();
  await desk.expectCards('weather-analyst complete', 'flight-plan-filer suspended');
  const waiting = desk.log.locator('chat-plan li[data-status=waiting]');
  await expect(waiting).toContainText(/briefing-writer\s*Waiting/);

  await desk.cards('flight-plan-filer').getByRole('button', { name: 'Approve' }).click();
  await desk.expectCards(
    'weather-analyst complete',
    'flight-plan-filer complete',
    'briefing-writer complete',
  );
  await expect(waiting).toHaveCount(0);
});

test('a failed step ends its plan', async ({ desk }) => {
  await desk.ask('routedFailure');
  await desk.expectStatus('error');
  await expect(desk.cards('notam-checker')).toContainText('The NOTAM service is not responding.');
  await expect(desk.log.locator('li[data-status=waiting]')).toContainText('Not started');
});
