import { expect, test } from '../support/test.js';
import { ask, DESKS, DESKTOP } from './desk.js';

test.use({ viewport: DESKTOP });

test('the typed weather card looks the same on both wires, also restored @server', async ({
  page,
}) => {
  const readings = page.getByTestId('weather-reading');
  const pictures: Buffer[] = [];
  for (const { path } of DESKS) {
    await page.goto(path);
    await ask(page, 'Get field data and weather at KASE and KDEN.', 'MVFR');
    await expect(page.getByTestId('dispatch-count')).toHaveText('4 dispatched, 0 running');
    await expect(readings).toHaveText([
      /^MVFR\s*-4 °C\s*340° at 12 kt/,
      /^VFR\s*7 °C\s*180° at 9 kt/,
    ]);

    await page.reload();
    await expect(readings).toHaveText([/^MVFR/, /^VFR/]);
    const card = page.locator('desk-weather-card').first();
    await card.getByRole('button').first().click();
    await expect(card.locator('chat-subagent')).toContainText('KASE is MVFR');
    // The same place on the screen, so that only the card can differ.
    await readings.first().evaluate((reading) => {
      reading.style.cssText =
        'position: fixed; inset: 200px auto auto 400px; width: 320px; border-radius: 0; z-index: 9';
    });
    pictures.push(await readings.first().screenshot());
  }
  expect(pictures[0]!.equals(pictures[1]!)).toBe(true);
});
