import { expect, send, test } from '../support/test.js';
import { button, cards, expectAgent, expectStatuses, open, texts } from '../langgraph/page.js';

const on = (assistantId: string) => ({ apiUrl: '/ecosystem', assistantId });

test('a fan-out has live cards through a reload, which stay stopped after Stop @server', async ({
  page,
  openLab,
}) => {
  await openLab(on('fan-out'));
  await send(page, 'Tell me about Aspen, slowly.');
  await expect(cards(page).first()).toContainText('INTERNAL plan');
  await page.reload();
  await expectStatuses(cards(page), Array(3).fill('running'));
  await button(page, 'Stop').click();
  await expectStatuses(cards(page), Array(3).fill('stopped'));
  await expect(async () => {
    await page.reload();
    await expect(button(page, 'Stop')).toHaveCount(0);
    await expectAgent(page, 'idle');
  }).toPass();
  await expectStatuses(cards(page), Array(3).fill('stopped'));
  await expect(cards(page).first()).toContainText('is the field.');
  expect((await texts(page)).join()).not.toContain('INTERNAL');
});

test('a swarm goes on through a reload, and no text doubles @server', async ({ page, openLab }) => {
  await openLab(on('swarm'));
  await send(page, 'My radio is broken, slowly.');
  await expect(page.getByText('Check the')).toBeVisible();
  await page.reload();
  await expectAgent(page, 'idle');
  await expect(page.getByText('Handed to support')).toHaveCount(1);
  expect((await texts(page)).slice(1).filter(Boolean)).toEqual([
    'Check the fuse behind the panel.',
  ]);
  await expect(cards(page)).toHaveCount(0);
});

test('open-deep-research has a card per researcher while it runs @server', async ({
  page,
  openLab,
  servers,
}) => {
  test.skip(servers.language !== 'python', 'It exists only in Python.');
  await openLab(on('open-deep-research'));
  await send(page, 'Tell me about Aspen, slowly.');
  const research = cards(page, 'research_supervisor');
  await expectStatuses(cards(await open(research)), ['running', 'running']);
  expect((await texts(page)).slice(1).filter(Boolean)).toEqual(['I will start the research now.']);
  await button(page, 'Stop').click();
  await expectStatuses(cards(page), Array(3).fill('stopped'));
});

test("a reload shows no more of a provider's error than the stream did @server", async ({
  page,
  openLab,
}) => {
  await openLab(on('openai-chat'));
  await send(page, 'quota');
  await expectAgent(page, 'error');
  const words = () => page.evaluate(() => window.agent.error()?.message);
  const live = await words();
  await page.reload();
  await expectAgent(page, 'error');
  expect(await words()).toBe(live);
});
