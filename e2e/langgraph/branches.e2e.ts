import { expect, test } from '../support/test.js';
import { alsoAfterReload, button, cards, CASES, expectAgent, open, run, texts } from './page.js';

for (const isFirst of [true, false]) {
  test(`each version of ${isFirst ? 'the first' : 'a later'} turn keeps its own cards and follow-ups`, async ({
    page,
    openLab,
  }) => {
    const start = isFirst ? [] : ['Hi', 'You said: Hi'];
    const turn = (message: string) => [...start, message, 'Starting.', 'All done.'];
    const expectTexts = async (expected: string[]) => {
      await expect.poll(() => texts(page)).toEqual(expected);
      await expectAgent(page, 'idle');
    };
    await openLab(CASES);
    if (!isFirst) await run(page, 'Hi');
    await run(page, 'one');
    await page.evaluate((index) => {
      const { agent } = window as any;
      return agent.edit(agent.messages()[index], 'two');
    }, start.length);
    await alsoAfterReload(page, async () => {
      await expectTexts(turn('two'));
      await expect(cards(page)).toHaveCount(2);
    });

    await button(page, 'Previous version').click();
    await expectTexts(turn('one'));
    await expect(await open(cards(page))).toContainText('Working on alpha.');
    await run(page, 'More');
    await button(page, 'Next version').click();
    await expectTexts(turn('two'));
    await expect(await open(cards(page).last())).toContainText('Working on bravo.');
    await button(page, 'Previous version').click();
    await alsoAfterReload(page, () => expectTexts([...turn('one'), 'More', 'You said: More']));
  });
}
