import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { ROOT } from '../../demo/scripts/servers.js';
import { expect, test } from '../support/test.js';
import { composer, expectAccessible } from './fit-support.js';
import { ask, button, seedThread, settled } from './support.js';

const PREFLIGHT = readFileSync(join(ROOT, 'node_modules/tailwindcss/preflight.css'), 'utf8');
/** The kinds of rule that Angular Material's typography puts on a page's own elements. */
const MATERIAL = `
  .mat-typography { font: 400 14px / 20px serif; letter-spacing: 0.018em }
  .mat-typography :is(h1, h2, h3, h4) { font: 500 20px / 32px serif; letter-spacing: 0.0125em; margin: 0 0 16px }
  .mat-typography p { margin: 0 0 12px }`;

/** How each piece of the chat looks. A table counts as a whole, as its cells can share borders. */
const looks = (page: Page) =>
  page.locator('chat :not(table *):visible').evaluateAll((elements) =>
    elements.map((element) => {
      const { width, height } = element.getBoundingClientRect();
      const { fontSize, fontWeight, listStyleType } = getComputedStyle(element);
      const marker = element.matches('li') ? listStyleType : '';
      const size = `${Math.round(width)}x${Math.round(height)}`;
      return [element.localName, element.classList[0], size, fontSize, fontWeight, marker].join(
        ' ',
      );
    }),
  );

/** The English strings on the page whose last character is drawn before their first. */
const reversedStrings = (page: Page) =>
  page.evaluate(() => {
    const reversed: string[] = [];
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      if (node.parentElement?.closest('chat-announcer')) continue;
      const text = node.textContent!;
      const [first, last] = [text.search(/\S/), text.trimEnd().length - 1].map((index) => {
        const range = new Range();
        range.setStart(node, Math.max(index, 0));
        range.setEnd(node, index + 1);
        return range.getBoundingClientRect();
      });
      if (first!.top === last!.top && last!.left < first!.left) reversed.push(text.trim());
    }
    return reversed;
  });

test('an app restores ratings, adds an action and a control, and New chat takes the focus', async ({
  page,
  servers,
}) => {
  await page.goto(`${servers.lab}/?page=custom`);
  await expect(composer(page)).not.toBeFocused();
  await button(page, 'Search the web').click();
  await expect(page.locator('chat-composer [aria-pressed=true]')).toHaveText('Search the web');
  await ask(page, 'Hello');
  await button(page, 'Good answer').click();
  const threadId = await page.evaluate(() => window.agent.threadId());
  const [run] = await (await page.request.get(`${servers.graph}/threads/${threadId}/runs`)).json();
  const rated = await page.evaluate(() => JSON.parse(localStorage['rated']));
  expect(rated).toEqual({ threadId, runId: run.run_id });

  await page.reload();
  await expect(button(page, 'Good answer')).toHaveAttribute('aria-pressed', 'true');
  await button(page, 'Quote').click();
  await expect(composer(page)).toHaveValue(/^> \w/);
  await expect(composer(page)).toBeFocused();
  await expectAccessible(page);
  await button(page, 'New chat').click();
  await expect(composer(page)).toBeFocused();
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true });

  test('Enter adds a line, and New chat leads from the drawer to the composer', async ({
    page,
    servers,
  }) => {
    await page.goto(`${servers.lab}/?page=custom`);
    await composer(page).pressSequentially('Hi\nall');
    await expect(composer(page)).toHaveValue('Hi\nall');
    await expectAccessible(page);
    await button(page, 'Send').tap();
    await expect(page.locator('[data-role=user]')).toHaveText(/Hi\nall/);
    await settled(page);

    // The second time, the chat is new already.
    for (let times = 0; times < 2; times++) {
      await button(page, 'Chats').tap();
      await button(page, 'New chat').tap();
      await expect(composer(page)).toBeFocused();
    }
  });
});

test("the chat takes the page's colour scheme, not the system's", async ({ page, openLab }) => {
  const chat = page.locator('chat');
  await page.emulateMedia({ colorScheme: 'dark' });
  await openLab();
  await expect(chat).toHaveCSS('background-color', 'rgb(255, 255, 255)');
  await page.addStyleTag({ content: 'html { color-scheme: light dark }' });
  await expect(chat).toHaveCSS('background-color', 'rgb(21, 22, 26)');
  await expectAccessible(page);
  await page.addStyleTag({ content: 'html { --sortie-color-scheme: light }' });
  await expect(chat).toHaveCSS('background-color', 'rgb(255, 255, 255)');
});

test("Tailwind's and Material's resets change nothing in the chat", async ({
  page,
  openLab,
  servers,
}) => {
  const expectUnchanged = async (name: string) => {
    const before = await looks(page);
    for (const css of [PREFLIGHT, MATERIAL]) {
      // An app's global styles come before those of its components.
      const style = await page.evaluateHandle((textContent) => {
        const element = Object.assign(document.createElement('style'), { textContent });
        document.head.prepend(element);
        document.body.className = 'mat-typography';
        return element;
      }, css);
      expect.soft(await looks(page)).toEqual(before);
      if (css === PREFLIGHT && name) await expectAccessible(page, name);
      await style.evaluate((element) => element.remove());
    }
  };
  await openLab();
  await expectUnchanged('');
  await ask(page, 'Get the weather at KASE.');
  await ask(page, 'File a flight plan from KASE to KDEN.');
  await page.evaluate(() => document.getAnimations().forEach((each) => each.cancel()));
  await expectUnchanged('conversation');

  const thread = await seedThread(servers.graph, 1);
  const content = '## Fuel\n\n- Full\n  - Checked\n\n1. **Start** `left`\n\n> Then taxi.';
  await page.request.post(`${servers.graph}/threads/${thread}/state`, {
    data: { values: { messages: [{ id: 'list', type: 'ai', content }] }, as_node: '__start__' },
  });
  await openLab({ assistantId: 'cases' }, { thread });
  await expect(page.getByRole('listitem')).toHaveCount(3);
  await expectUnchanged('');
});

test('right to left, the popup changes sides and English keeps its order', async ({
  page,
  servers,
}) => {
  await page.goto(`${servers.lab}/?page=popup`);
  await button(page, 'Open chat').click();
  const left = async () => (await page.getByRole('dialog').boundingBox())!.x;
  expect(await left()).toBeGreaterThan(640);
  await page.evaluate(() => (document.dir = 'rtl'));
  expect(await left()).toBe(20);
  expect.soft(await reversedStrings(page)).toEqual([]);

  await ask(page, 'Get the weather at KASE.');
  await page.locator('chat-subagent [aria-expanded=false]').first().click();
  await expect(page.getByText(/\d tokens/).first()).toBeVisible();
  await ask(page, 'File a flight plan from KASE to KDEN.');
  expect.soft(await reversedStrings(page)).toEqual([]);
  await expectAccessible(page);
  await button(page, 'New chat').click();
  await expect(composer(page)).toBeFocused();
});
