import type { Page } from '@playwright/test';
import type { Reply, Script } from '../replay/script.js';

/** How many of a long thread's last messages are checked, besides its first. */
const RECENT = 60;
/** The letters that a page may put between two lines, such as a code block's header. */
const MAX_GAP = 40;

const letters = (text: string): string => text.replace(/[^a-z\d]+/gi, '');

const textsOf = (replies: readonly Reply[]): string[] =>
  replies.flatMap(({ chunks, children = [] }) => [chunks.join(''), ...children.flatMap(textsOf)]);

/** Whether every line of a markdown text is on the page, in order and with nothing between. */
function isShown(markdown: string, shown: string): boolean {
  const pieces = markdown
    .split(/\n|\]\(.*?\)|^```.*|^1\. /m)
    .map(letters)
    .filter(Boolean);
  const follows = (start: number): boolean => {
    let end = start;
    return pieces.every((piece) => {
      const gap = shown.slice(end, end + MAX_GAP + piece.length).indexOf(piece);
      end += gap + piece.length;
      return gap >= 0;
    });
  };
  let start = -1;
  while ((start = shown.indexOf(pieces[0]!, start + 1)) >= 0) if (follows(start)) return true;
  return false;
}

/**
 * Throws unless a reader can find all of the run's text, and the thread's first and latest
 * messages. Like a reader, it opens folded cards and scrolls back for what is not yet drawn.
 */
export async function checkText(
  page: Page,
  { history, replies }: Script,
  isMarkdown: boolean,
): Promise<void> {
  const past = history.filter(({ type }) => type !== 'tool').map(({ content }) => content);
  let missing = [...textsOf(replies), ...past.slice(-RECENT)];

  const search = async (move: () => Promise<unknown>): Promise<void> => {
    for (let stalls = 0, before = ''; stalls < 20; await move()) {
      const text = (await page.locator('[role=log], .thread').first().textContent()) ?? '';
      if (isMarkdown && /\*\*|```|\| ---/.test(text)) throw new Error('It shows raw markdown.');
      const shown = letters(text);
      missing = missing.filter((each) => !isShown(each, shown));
      if (missing.length === 0) return;
      stalls = shown === before ? stalls + 1 : 0;
      before = shown;
      await page.waitForTimeout(50);
    }
    throw new Error(`It lacks ${missing.length} texts, such as: ${missing[0]!.slice(0, 80)}`);
  };

  const openCards = (): Promise<void> =>
    page
      .locator('chat-subagent [aria-expanded=false]')
      .evaluateAll((buttons: HTMLElement[]) => buttons.forEach((button) => button.click()));
  await page.mouse.move(640, 300);
  await search(past.length ? () => page.mouse.wheel(0, -700) : openCards);
  missing = past.slice(0, 2);
  await search(() => page.getByRole('log').press('Home'));
}
