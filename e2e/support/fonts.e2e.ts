import { expect, test } from './test.js';

test("the browser draws with the test fonts, and cannot see the machine's", async ({ page }) => {
  test.skip(process.platform !== 'linux', 'Only Linux lets the tests replace the system fonts.');
  const families = ['system-ui', 'sans-serif', 'Arial', 'Liberation Sans', 'monospace', 'math'];
  await page.setContent(families.map((name) => `<p style="font-family: ${name}">a</p>`).join(''));
  const session = await page.context().newCDPSession(page);
  await session.send('DOM.enable');
  await session.send('CSS.enable');
  const { root } = await session.send('DOM.getDocument');
  const { nodeIds } = await session.send('DOM.querySelectorAll', {
    nodeId: root.nodeId,
    selector: 'p',
  });
  const used = await Promise.all(
    nodeIds.map((nodeId) => session.send('CSS.getPlatformFontsForNode', { nodeId })),
  );
  expect(used.map(({ fonts }) => fonts[0]?.familyName)).toEqual([
    ...Array(4).fill('DejaVu Sans'),
    'DejaVu Sans Mono',
    'DejaVu Math TeX Gyre',
  ]);
});
