import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { expect, send, test } from '../support/test.js';
import { button, settled } from './support.js';

test.use({ viewport: { width: 1280, height: 860 }, reducedMotion: 'reduce' });

const POLICY =
  "default-src 'self'; img-src 'self' data:; style-src 'nonce-test'; " +
  "require-trusted-types-for 'script'; trusted-types angular angular#bundler";

const FILES = {
  '/fares.csv': 'Route,Aircraft,Fare\n"Aspen, CO",C172,420\nDenver,SR22,1280\n',
  '/plan.py': 'def fuel(hours):\n    # With the reserve.\n    return (hours + 0.75) * 9\n',
  '/mark.svg':
    '<svg viewBox="0 0 60 20"><circle cx="30" cy="10" r="8" fill="teal"/><script>fetch("/leak")</script></svg>',
  '/page.html': `<link rel="stylesheet" href="/leak"><meta http-equiv="refresh" content="0;/leak">
    <style>h1 { color: rgb(0, 100, 80) }</style><script>fetch('/leak')</script>
    <h1 onclick="fetch('/leak')">Aspen</h1><img src="/leak" alt=""><a href="/leak">More</a>`,
  '/large_tool_results/call_1': 'Long',
};

const CALLS: [name: string, args: object, result: string][] = [
  [
    'write_todos',
    {
      todos: [
        { content: 'Price the routes', status: 'completed' },
        { content: 'Test the plan', status: 'in_progress' },
      ],
    },
    'Updated',
  ],
  ['grep', { pattern: 'Aspen' }, '/fares.csv:\n  2: "Aspen, CO",C172,420'],
  [
    'edit_file',
    {
      file_path: '/plan.py',
      old_string: '    return hours * 9',
      new_string: '    return (hours + 0.75) * 9',
    },
    'Successfully replaced 1 occurrence(s)',
  ],
  [
    'execute',
    { command: 'pytest' },
    '\x1b[32m3 passed\x1b[0m, \x1b[1;31m1 failed\x1b[0m\n[Command failed with exit code 1]',
  ],
];

/** Stores a thread in which an agent has used its tools and made files. */
async function seed(page: Page, graph: string): Promise<string> {
  const messages = [
    { type: 'human', content: 'Price the routes.' },
    ...CALLS.flatMap(([name, args, content]) => [
      { type: 'ai', content: '', tool_calls: [{ id: name, name, args }] },
      { type: 'tool', tool_call_id: name, name, content },
    ]),
    {
      type: 'ai',
      content: 'See [the fares](sandbox:/fares.csv), `/plan.py`, `/mark.svg` and `/page.html`.',
    },
  ].map((message, index) => ({ id: `m${index}`, ...message }));
  const dates = { created_at: '2026-01-01', modified_at: '2026-01-01' };
  const files = Object.fromEntries(
    Object.entries(FILES).map(([path, content]) => [
      path,
      { content, mimeType: 'text/plain', ...dates },
    ]),
  );
  const created = await page.request.post(`${graph}/threads`, {
    data: { metadata: { graph_id: 'cases' } },
  });
  const { thread_id: id } = await created.json();
  const data = { values: { messages, files }, as_node: '__start__' };
  await expect(await page.request.post(`${graph}/threads/${id}/state`, { data })).toBeOK();
  return id;
}

async function audit(page: Page) {
  // A frame that runs no script cannot run axe either.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ iframes: false });
  const { violations } = await axe.include('chat').analyze();
  expect
    .soft(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)))
    .toEqual([]);
}

const pane = (page: Page) => page.getByRole('region', { name: 'Workspace' });
const link = (page: Page, name: string) => page.getByRole('log').getByRole('link', { name });

test('a briefing is written into the pane, then edited @server', async ({ page, openLab }) => {
  await openLab();
  await send(page, 'Write a briefing for KASE.');
  await expect(page.getByRole('log')).toContainText('is ready');
  await settled(page);
  await expect(pane(page)).toContainText('final, checked against the sheets');
  await audit(page);
  await button(page, 'Changes').click();
  await expect(pane(page).locator('.removed')).toContainText('draft');
  await audit(page);

  await page.reload();
  await link(page, '/summary-1.md').click();
  await pane(page).getByRole('link', { name: '/briefings/KASE.md' }).click();
  await button(page, 'Look for earlier versions').click();
  await button(page, 'By briefing-writer').click();
  const card = page.getByRole('button', { name: /^briefing-writer/ });
  await expect(card).toBeFocused();
  await expect(card).toHaveAttribute('aria-expanded', 'true');
});

test('tools read as actions, and files open from links on a phone', async ({
  page,
  servers,
  openLab,
}) => {
  await page.setViewportSize({ width: 375, height: 740 });
  await page.emulateMedia({ colorScheme: 'dark' });
  await openLab({ assistantId: 'cases' }, { thread: await seed(page, servers.graph) });
  await expect(page.locator('samp')).toHaveText('3 passed, 1 failed');
  await expect(page.getByRole('button', { name: /^Run pytest Failed/ })).toBeVisible();
  await page.getByRole('button', { name: /^Search files/ }).click();
  await page.getByRole('button', { name: /^Update to-do list/ }).click();
  await expect(page.locator('chat-found-files')).toContainText('C172');
  await audit(page);

  await link(page, 'the fares').click();
  await expect(pane(page)).toBeFocused();
  await expect(page.getByRole('log')).toBeHidden();
  await expect(page.getByRole('cell', { name: 'Aspen, CO' })).toBeVisible();
  await pane(page)
    .getByRole('button', { name: /^fares.csv/ })
    .click();
  await expect(button(page, 'Internal files (1)')).toBeVisible();
  await audit(page);
  await page.keyboard.press('Escape');
  await expect(link(page, 'the fares')).toBeFocused();
});

test('HTML and SVG run and load nothing, under a strict CSP', async ({
  page,
  servers,
  openLab,
}) => {
  const problems: string[] = [];
  page.on('request', (request) => request.url().includes('leak') && problems.push(request.url()));
  page.on(
    'console',
    (message) => /Security Policy|Trusted/.test(message.text()) && problems.push(message.text()),
  );
  await page.route(/\/\?config=/, async (route) => {
    const html = await (await route.fetch()).text();
    await route.fulfill({
      headers: { 'content-type': 'text/html', 'content-security-policy': POLICY },
      body: html
        .replace('<lab-root', '$& ngCspNonce="test"')
        .replaceAll('<style', '$& nonce="test"'),
    });
  });
  await openLab({ assistantId: 'cases' }, { thread: await seed(page, servers.graph) });

  await link(page, '/page.html').click();
  const frame = page.frameLocator('chat-page iframe');
  await expect(frame.getByRole('heading')).toHaveCSS('color', 'rgb(0, 100, 80)');
  await frame.getByRole('heading').click();
  await frame.getByText('More').click();
  await link(page, '/mark.svg').click();
  await expect(pane(page).getByRole('img', { name: '/mark.svg' })).not.toHaveJSProperty(
    'naturalWidth',
    0,
  );
  await link(page, '/plan.py').click();
  await expect(pane(page).locator('.hljs-keyword').first()).toHaveText('def');
  expect(problems).toEqual([]);
});
