import { expect, send, test } from './desk.js';

test('children called with a prompt each keep their own work', async ({ desk }) => {
  await desk.ask('fourCards');
  const pair = ['field-researcher complete', 'weather-analyst complete'];
  await desk.expectCards(...pair, ...pair);
  const denver = await desk.open(desk.cards('field-researcher').last());
  await expect(denver).toContainText(/Get field data at KDEN.*5,434 ft/s);
  await expect(denver).not.toContainText('KASE');
});

test('a child shows its checked input, and returns a value or an image', async ({ desk }) => {
  await desk.ask('value');
  await desk.expectCards('fuel-planner complete');
  const planner = await desk.open(desk.cards('fuel-planner'));
  await expect(planner.locator('.input')).toContainText(/minutes\W*90/);
  await expect(planner.locator('.result')).toContainText(/tripGallons\W*18/);

  await desk.ask('image');
  await desk.expectCards('fuel-planner complete', 'chart-maker complete');
  const image = (await desk.open(desk.cards('chart-maker'))).locator('img');
  await expect
    .poll(() => image.evaluate((img: HTMLImageElement) => img.naturalWidth))
    .toBeGreaterThan(0);
});

test("a child's children are in its card", async ({ desk }) => {
  await desk.ask('nested');
  await desk.expectCards('regional-lead complete');
  const lead = await desk.open(desk.cards('regional-lead'));
  await expect(desk.cards('weather-analyst', lead)).toContainText(['KASE', 'KEGE']);
});

test('a child continued by sessionId gets a new card, and remembers', async ({ desk }) => {
  await desk.ask('session');
  await desk.expectCards('field-researcher complete', 'field-researcher complete');
  await expect(await desk.open(desk.cards().last())).toContainText(/Earlier I reported.*13 ft/);
  await expect(await desk.open(desk.cards().first())).not.toContainText('Earlier');
});

test('a background child reports in a live card', async ({ desk }) => {
  await desk.ask('background');
  await desk.expectCards('weather-watch complete');
  await expect(await desk.open(desk.cards())).toContainText('The watch is over.');
});

test('a background child outlives runs and a reload, and stops alone', async ({ desk, page }) => {
  await send(page, 'Watch the radar in the background.');
  await expect(desk.log).toContainText('Carry on meanwhile.');
  await desk.expectStatus('idle');
  await page.reload();
  await desk.ask('value');
  await desk.expectCards('radar-operator running', 'fuel-planner complete');
  await page.getByRole('button', { name: 'Stop radar-operator' }).click();
  await desk.expectCards('radar-operator stopped', 'fuel-planner complete');
});

test("a user's provider key reaches the child in a header, and is not stored", async ({
  desk,
  page,
}) => {
  await desk.ask('providerKey');
  await expect(desk.cards('forecaster')).toContainText('Missing skyfeed API key.');
  await page.getByLabel('Provider key').fill('made-up-key-7391');
  await desk.ask('providerKey');
  await expect(desk.log).toContainText('the key that ends in 7391');
  await desk.expectStatus('idle');
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain('made-up-key');
});

test('a child has a sandbox thread of its own, or inherits one', async ({ desk, page }) => {
  const request = page.waitForRequest('**/ag-ui/chat');
  await desk.ask('ownSandbox');
  const { threadId } = (await request).postDataJSON();
  await expect(desk.log).toContainText(`thread ${threadId}:records-clerk.`);
  await desk.ask('inheritedSandbox');
  await expect(desk.log).toContainText(`thread ${threadId}.`);
});

test('a child that a server job runs is a card', async ({ desk }) => {
  await desk.ask('job');
  await desk.expectCards('weather-analyst complete');
  await desk.expectStatus('idle');
  await expect(await desk.open(desk.cards())).toContainText('200° at 13 kt');
});
