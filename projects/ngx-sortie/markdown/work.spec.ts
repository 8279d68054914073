import { Lexer, Tokenizer } from 'marked';
import { outline, Page, whole } from './fixtures/page';
import { SHAPES } from './fixtures/samples';

/** Counts the characters that `action` gives to the lexer. */
function lexedBy(action: () => void): number {
  const spy = jest.spyOn(Lexer.prototype, 'blockTokens');
  action();
  const count = spy.mock.calls.reduce((sum, [source]) => sum + source.length, 0);
  spy.mockRestore();
  return count;
}

function withoutBundles(root: Element): Element {
  const copy = root.cloneNode(true) as Element;
  copy.querySelectorAll('.md-bundle').forEach((bundle) => bundle.replaceWith(...bundle.childNodes));
  return copy;
}

it('keeps few boxes directly in a long list while it grows', () => {
  const { root } = new Page().stream(SHAPES['list']!(1500), [500]);
  expect(root.querySelectorAll('li')).toHaveLength(1500);
  expect(root.querySelector('ol')!.children.length).toBeLessThan(250);
});

describe.each(Object.entries(SHAPES))('a growing %s', (_, shape) => {
  const text = shape(600);
  const third = Math.floor(text.length / 3);

  it('costs no more late than early, is right throughout, and keeps its nodes', () => {
    const page = new Page().stream(text.slice(0, third), [97]);
    const kept = [...page.root.querySelectorAll(':not(.md-bundle)')].slice(0, -12);
    const early = lexedBy(() => page.stream(text.slice(third, 2 * third), [97]));
    const late = lexedBy(() => page.stream(text.slice(2 * third), [97]));
    expect(late).toBeLessThan(early * 1.25);

    const expected = outline(whole(text));
    expect(outline(withoutBundles(page.root))).toBe(expected);
    expect(lexedBy(() => page.end())).toBeLessThan(text.length * 3);
    expect(outline(page.root)).toBe(expected);
    expect(kept.filter((node) => !page.root.contains(node))).toEqual([]);
  });
});

describe('hostile text', () => {
  it.each(['*a ', '**a _b ', '提**a ', '~~a ', '$a ', '[a ', '<b>a ', '*', '`a` ', 'a\n'])(
    'of %j, streamed, costs no more than its length',
    (unit) => {
      const cost = (length: number) =>
        lexedBy(() => new Page().stream(unit.repeat(length / unit.length), [40]));
      expect(cost(12_000)).toBeLessThan(cost(6000) * 2.4);
    },
  );

  it('starts a limited number of searches for marks that never close', () => {
    const search = jest.spyOn(Tokenizer.prototype, 'emStrong');
    expect(whole('*a '.repeat(600) + '_b_').textContent).toContain('*a *a');
    expect(search.mock.calls.length).toBeLessThan(70);
    search.mockRestore();
  });
});

describe('finished text', () => {
  it('is not lexed again', () => {
    const page = new Page().append('# Title\n\nA finished paragraph.\n\nNext');
    expect(lexedBy(() => page.append(' word'))).toBe('Next word'.length);
  });

  it('is lexed again only where it waited for a definition', () => {
    const page = new Page().stream(`See [it].\n\n${'Filler.\n\n'.repeat(200)}`, [9]);
    expect(lexedBy(() => page.append('[it]: /there\n\nEnd'))).toBeLessThan(100);
    expect(page.root.querySelector('a')!.getAttribute('href')).toBe('/there');
  });

  it('stays selected in a paragraph that grows', () => {
    const page = new Page().append('Wind is calm');
    const text = page.root.querySelector('p')!.firstChild!;
    const range = new Range();
    range.setStart(text, 5);
    range.setEnd(text, 7);
    page.stream(' and **the sky** clear.\n\nNext', [1]).end();
    expect(range.toString()).toBe('is');
  });
});
