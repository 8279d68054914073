import { expect, send, test } from './desk.js';

test('the typed weather card looks the same on both wires', async ({ desk, page }) => {
  const reading = async () => {
    await send(page, 'Get the weather at KDEN.');
    await desk.expectCards('weather-analyst complete');
    await desk.expectStatus('idle');
    return page.getByTestId('weather-reading').evaluate((element) => {
      const { color, backgroundColor, font } = getComputedStyle(element);
      const { textContent, clientWidth, clientHeight } = element;
      return { textContent, clientWidth, clientHeight, color, backgroundColor, font };
    });
  };
  const onAgUi = await reading();
  expect(onAgUi.textContent).toMatch(/VFR.*7 °C.*180° at 9 kt/);
  await page.goto('/');
  expect(await reading()).toEqual(onAgUi);
});

test('an attachment reaches the server, and reasoning is shown', async ({ desk, page }) => {
  await page.locator('chat input[type=file]').setInputFiles('demo/agents/shared/elevations.png');
  await expect(page.getByRole('button', { name: /Remove elevations/ })).toBeVisible();
  await send(page, 'What is this?');
  await expect(desk.log).toContainText('I have your attachment (image).');
  await desk.open(desk.log);
  await expect(desk.log).toContainText('No specialist is needed for this.');
});

test('a regenerated answer is a branch, which a reload keeps', async ({ desk, page }) => {
  await desk.ask('value');
  await desk.expectCards('fuel-planner complete');
  await desk.expectStatus('idle');
  await desk.log.getByRole('button', { name: 'Regenerate' }).last().click();
  await expect(desk.log).toContainText(/2\s*(\/|of)\s*2/);
  await desk.expectStatus('idle');
  await page.reload();
  await desk.log.getByRole('button', { name: /Previous/ }).click();
  await expect(desk.log).toContainText(/1\s*(\/|of)\s*2/);
  await desk.expectCards('fuel-planner complete');
});
