import type { Page } from '@playwright/test';
import suggestions from '../../demo/agents/shared/suggestions.json' with { type: 'json' };
import { expect, send, test } from '../support/test.js';

function streamsOf(page: Page) {
  const streams = new Set<string>();
  page.on('request', (request) => {
    const path = /(stream\/events|runs\/(.*\/)?stream)/.exec(request.url())?.[0];
    if (path) streams.add(path);
  });
  return streams;
}

test('the thread stream fills four cards @server', async ({ page, openLab }) => {
  const streams = streamsOf(page);
  await openLab({ protocol: 'thread' });
  await send(page, suggestions.fourCards.message);
  await expect(
    page.getByText('Here is what the desk found for KASE and KDEN.').first(),
  ).toBeVisible();

  const cards = page.locator('chat-subagent');
  await expect(cards).toHaveCount(4);
  const reports = ['7,838 ft', '5,434 ft', 'light snow', 'a few high clouds'];
  for (const [index, report] of reports.entries()) {
    const card = cards.nth(index);
    await card.locator('button[aria-expanded]').first().click();
    await expect(card).toContainText(report);
    for (const other of reports) if (other !== report) await expect(card).not.toContainText(other);
  }
  expect([...streams]).toEqual(['stream/events']);
});

test('the thread stream goes on after a reload in mid-run @server', async ({ page, openLab }) => {
  const streams = streamsOf(page);
  await openLab({ protocol: 'thread', assistantId: 'cases' });
  await send(page, 'slow');
  const card = page.locator('chat-subagent').first();
  await expect(card).toContainText('Alpha counts 1 2 3');
  await page.reload();

  await expect(card).toContainText('Alpha counts 1 2 3 4 5 6 7 8 9 10');
  await page.getByRole('button', { name: 'Stop', exact: true }).click();
  const text = await page.evaluate(() => {
    const [alpha] = window.agent.subagents().values();
    return alpha!.messages().map((message) => message.text());
  });
  const whole = `Alpha counts ${Array.from({ length: 60 }, (_, index) => index + 1).join(' ')}`;
  expect(text).toEqual([whole.slice(0, text[0]!.length)]);
  expect([...streams]).toEqual(['stream/events']);
});
