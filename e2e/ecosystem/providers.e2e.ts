import { randomUUID } from 'node:crypto';
import { alsoAfterReload, button, expectAgent, open, run } from '../langgraph/page.js';
import { expect, send, test } from '../support/test.js';
import { expectAccessible, graph } from './lab.js';
import { sentRequests } from './provider/server.js';

test.use({ reducedMotion: 'reduce' });

for (const assistant of ['openai-responses', 'anthropic', 'anthropic-v1', 'gemini-unstreamed']) {
  test(`${assistant} shows its search, and marks the cited words @server`, async ({
    page,
    openLab,
  }) => {
    await openLab(graph(assistant));
    await run(page, 'search');
    await alsoAfterReload(page, async () => {
      const search = await open(page.locator('chat-tool-call[data-name="web_search"]'));
      await expect(search).toContainText(/Aspen airport runway\s*2 sources/);
      await expect(search.getByRole('link')).toHaveCount(2);
      const answer = page.locator('chat-answer').last();
      await expect(answer).toContainText(/8,006 ft long\u20601\..*-13 °C\u20602\./s);
      await expect(answer.locator('sup a').first()).toHaveAttribute(
        'href',
        'https://example.org/aspen',
      );
      await expect(answer.locator('chat-citations a')).toHaveText([/1\s*Aspen/, /2\s*Mountain/]);
    });
  });
}

test('a search shows while the model works, and stays after Stop @server', async ({
  page,
  openLab,
}) => {
  await openLab(graph('anthropic'));
  await send(page, 'search slowly');
  const search = page.locator('chat-tool-call[data-name="web_search"]');
  await expect(search).toHaveAttribute('data-status', 'complete', { timeout: 30_000 });
  await button(page, 'Stop').click();
  await expectAgent(page, 'idle');
  await expect(search).toContainText(/Aspen airport runway\s*2 sources/);
  await expect(page.locator('chat-aside').first()).toHaveText('Reasoning');
  await expectAccessible(page);
});

test('images, refusals, cut-offs and odd blocks all show @server', async ({ page, openLab }) => {
  await openLab(graph('openai-responses'));
  for (const word of ['think', 'draw', 'refuse', 'truncate', 'unknown', 'photos', 'invalid']) {
    await run(page, word);
  }
  await alsoAfterReload(page, async () => {
    await expect(page.locator('chat-answer').first()).toHaveText('The wind is calm.');
    await expect(await open(page.locator('chat-aside'))).toContainText('The wind is light');
    await expect(page.locator('chat-parts > chat-media img')).toHaveCount(1);
    await expect(page.getByRole('log')).toContainText('I cannot help with that.');
    await expect(page.locator('.shortfall')).toHaveText([/declined/, /Cut off/]);
    await expect(page.locator('chat-data-part')).toHaveText('mcp_list_tools');
    const photos = await open(page.locator('chat-tool-call[data-name="take_photos"]'));
    await expect(photos.locator('chat-value :is(p, img)')).toHaveText([/north/, '', /south/, '']);
    const invalid = page.locator('chat-tool-call[data-name="look_up"]');
    await expect(invalid).toHaveAttribute('data-status', 'error');
  });
  await expectAccessible(page);
});

test('a structured answer is fields @server', async ({ page, openLab }) => {
  await openLab(graph('structured'));
  await run(page, 'Aspen?');
  await alsoAfterReload(page, () =>
    expect(page.locator('chat-answer dt')).toHaveText(['field', 'runways', 'open']),
  );
});

test('a PDF reaches each provider once @server', async ({ page, openLab, servers }) => {
  for (const assistant of ['openai-chat', 'openai-responses', 'anthropic', 'gemini']) {
    const [message, data] = [randomUUID(), btoa('%PDF-1.4 plan')];
    const file = { name: 'plan.pdf', mimeType: 'application/pdf' };
    const attachments = [{ ...file, url: `data:${file.mimeType};base64,${data}` }];
    await openLab(graph(assistant));
    await page.evaluate((sent) => (window as any).agent.submit(sent), { message, attachments });
    const requests = JSON.stringify(await sentRequests(servers.provider, message));
    expect(requests.split(data).length - 1, assistant).toBe(1);
    await expect(page.locator('chat-media')).toHaveText('plan.pdf');
  }
});
