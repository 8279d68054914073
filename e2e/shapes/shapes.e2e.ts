import { expect } from '@playwright/test';
import { brief, SHAPES } from '../../projects/ngx-sortie/langgraph/fixtures/shapes.js';
import { loadAll, outline, servers, test } from '../conformance/headless.js';

for (const [assistantId, shape] of Object.entries(SHAPES)) {
  test(`${assistantId} is right at its end and after a reload @server`, async ({ agents }) => {
    const { language, ecosystem: apiUrl } = servers();
    test.skip((shape.only ?? language) !== language, `It exists only in ${shape.only}.`);
    const pages = agents({ apiUrl, assistantId });
    // Another owner's page has nothing that this browser kept.
    const otherPages = agents({ apiUrl, assistantId, owner: 'another device' });
    const first = await pages.run(shape.message);
    expect(brief(outline(first))).toEqual(shape.lines);

    const agent = await otherPages.settle(otherPages.open(first.threadId()));
    const tokens = () => [first, agent].map((each) => each.usage()?.totalTokens);
    expect(tokens()).toEqual(Array(2).fill(shape.modelCalls * 1000));
    await loadAll(agent);
    expect(brief(outline(agent))).toEqual(shape.reloaded?.[language] ?? shape.lines);
    expect(tokens()).toEqual(Array(2).fill(shape.modelCalls * 1000));
    pages.assertNoWarnings();
  });
}

test("messagesKey names the root's list @server", async ({ agents }) => {
  const pages = agents({
    apiUrl: servers().ecosystem,
    assistantId: 'other-root',
    messagesKey: 'chat',
  });
  const agent = await pages.reload(await pages.run('Tell me about Aspen.'));
  expect(brief(outline(agent))).toEqual(['assistant: Aspen has one']);
});
