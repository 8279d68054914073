import { expect, test } from './desk.js';

test('wrong calls and a refusal by a limit are readable tool errors', async ({ desk }) => {
  const errors = desk.log.locator('chat-tool-call[data-status=error]');
  await desk.ask('wrongCalls');
  await expect(errors).toContainText(['expected number', 'Unknown tool: baggage-handler']);
  await desk.expectCards();

  await desk.ask('limit');
  await expect(errors.last()).toContainText('subagent limit reached (maxCalls 1)');
  await desk.expectCards('weather-analyst complete');
});

test('a timeout gives its reason', async ({ desk }) => {
  await desk.ask('timeout');
  await desk.expectCards('radar-operator error');
  await expect(desk.cards()).toContainText('subagent timed out after 1000 ms');
});

test('a parent goes on after its child fails', async ({ desk }) => {
  await desk.ask('failure');
  await desk.expectCards('notam-checker error', 'field-researcher complete');
  await expect(desk.cards('notam-checker')).toContainText('The NOTAM service is not responding.');
  await expect(desk.log).toContainText('The notam-checker call did not go through.');
  await desk.expectStatus('idle');
});

test('a run is rejoined after a reload, and stopped from its child', async ({ desk, page }) => {
  const words = desk.log.getByText('Waiting for the next sweep', { exact: true });
  await desk.ask('stop');
  await expect(words).toBeVisible();
  await page.reload();
  await desk.expectCards('radar-operator running');
  await desk.expectStatus('running');

  const cancelled = page.waitForResponse('**/ag-ui/cancel');
  await desk.cards().getByRole('button', { name: 'Stop the whole run' }).click();
  expect((await cancelled).ok()).toBe(true);
  await desk.expectCards('radar-operator stopped');
  await page.reload();
  await desk.expectCards('radar-operator stopped');
  await expect(words).toBeVisible();
});

test('a reload before the server has answered loses no message and starts no second run', async ({
  desk,
  page,
}) => {
  await desk.ask('oneName');
  await desk.expectCards('weather-analyst complete');
  await desk.expectStatus('idle');
  let posts = 0;
  await page.route('**/ag-ui/chat', async (route) => {
    await route.fetch();
    posts++;
  });
  await desk.ask('value');
  await expect.poll(() => posts).toBe(1);
  await page.reload();
  await desk.expectCards('weather-analyst complete', 'fuel-planner complete');
  await desk.expectStatus('idle');
  expect(posts).toBe(1);
});
