import { expect, send, test } from '../support/test.js';
import { button, settled } from './support.js';

test('markup, script links and remote images in model text are inert', async ({
  page,
  servers,
  openLab,
}) => {
  // To the lab, the demo is another origin.
  const remote = `${servers.demo}/favicon.svg`;
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  await openLab({ assistantId: 'cases' });
  await send(
    page,
    `![chart](${remote}) <img src="${remote}"> [press](javascript:document.title='ran') end`,
  );
  const answer = page.locator('[data-role=assistant] sortie-markdown');
  await expect(answer).toContainText(`<img src="${remote}"> press end`);
  await settled(page);

  await answer.getByText('press').click();
  await expect(answer.getByRole('link', { name: /chart/ })).toHaveAttribute('href', remote);
  await expect(answer.locator('img, [href^=javascript]')).toHaveCount(0);
  expect(await page.title()).not.toBe('ran');
  expect(requests.filter((url) => !url.startsWith(servers.lab))).toEqual([]);
});

test('highlighting and maths are fetched when first needed, and code can be copied', async ({
  page,
  context,
  openLab,
}) => {
  const scripts = new Set<string>();
  page.on('request', (request) => {
    if (request.resourceType() === 'script') scripts.add(request.url());
  });
  /** Has the model say the text, and counts the scripts that it took to draw it. */
  const fetchedFor = async (text: string, drawn: string) => {
    const before = scripts.size;
    await send(page, `See\n\n${text}`);
    await expect(page.locator(`sortie-markdown ${drawn}`).first()).toBeVisible();
    await settled(page);
    return scripts.size - before;
  };
  await context.grantPermissions(['clipboard-read']);
  await openLab({ assistantId: 'cases' });
  await fetchedFor('**plain**', 'strong');

  expect(await fetchedFor('```ts\nconst feet = 7;\n```', '[class*=keyword]')).toBeGreaterThan(0);
  expect(await fetchedFor('$$\nx^2\n$$', 'math msup')).toBeGreaterThan(0);
  await button(page, 'Copy').click();
  await expect(button(page, 'Copied')).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('const feet = 7;');
});

test('a selection in finished text survives the rest of the stream', async ({ page, openLab }) => {
  await openLab({ assistantId: 'cases' });
  await send(page, `Keep **this**.\n\n${'- more *words* here\n'.repeat(20)}\nThe end.`);
  const statusWhenSelected = await page.waitForFunction(() => {
    if (!document.querySelector('sortie-markdown li')) return false;
    getSelection()!.selectAllChildren(document.querySelector('sortie-markdown strong')!);
    return window.agent.status();
  });
  expect(await statusWhenSelected.jsonValue()).toBe('running');
  await expect(page.locator('sortie-markdown')).toContainText('The end.');
  await settled(page);
  expect(await page.evaluate(() => getSelection()!.toString())).toBe('this');
});

test('a failed card says why once, and no card has a gap beside it', async ({ page, openLab }) => {
  const cards = page.locator('chat-subagent');
  await openLab();
  await send(page, 'Check NOTAMs, field data and the outlook at KDEN.');
  const failed = cards.and(page.locator('[data-status=error]'));
  await expect(failed.getByText('is not responding')).toHaveCount(1);
  const widths = await cards.evaluateAll((all) => all.map((card) => card.clientWidth));
  expect(widths).toEqual([widths[0], widths[0], widths[0]]);
  expect(widths[0]).toBeGreaterThan(
    (await page.locator('chat-parts').last().boundingBox())!.width * 0.9,
  );
});
