import fc from 'fast-check';
import { COMMONMARK } from './fixtures/commonmark';
import { outline, Page, whole } from './fixtures/page';
import { GFM_SAMPLES, SHAPES } from './fixtures/samples';
import { entityTable } from './render/entities';

const examples = [...COMMONMARK.map(({ markdown }) => markdown), ...GFM_SAMPLES];
const splits = (max: number) => fc.array(fc.integer({ min: 1, max }), { minLength: 1 });
const seed = 7;

function expectSameAsWhole(text: string, sizes: number[], streaming = true) {
  const streamed = new Page().stream(text, sizes, streaming).end().root;
  expect({ text, page: outline(streamed) }).toEqual({ text, page: outline(whole(text)) });
}

beforeAll(() => entityTable.load());

describe('streamed text ends the same as when rendered whole', () => {
  it('for every example of CommonMark and GFM', () => {
    expect(examples.length).toBeGreaterThan(650);
    const sizes = fc.sample(splits(12), { seed, numRuns: examples.length });
    examples.forEach((text, index) => {
      expectSameAsWhole(text, [1]);
      expectSameAsWhole(text, sizes[index]!);
    });
  });

  it('for examples joined together, whether or not it is marked as streaming', () => {
    const part = fc.tuple(fc.constantFrom(...examples), fc.constantFrom('', '\n'));
    const text = fc.array(part, { minLength: 2, maxLength: 8 }).map((all) => all.flat().join(''));
    fc.assert(fc.property(text, splits(12), fc.boolean(), expectSameAsWhole), {
      seed,
      numRuns: 400,
    });
  });

  it('for long blocks among examples', () => {
    const long = Object.values(SHAPES).map((shape) => shape(170));
    const part = fc.oneof(fc.constantFrom(...long), fc.constantFrom(...examples));
    const text = fc.array(part, { minLength: 2, maxLength: 4 }).map((all) => all.join('\n'));
    const sizes = splits(300).map((all) => [...all, 150]);
    fc.assert(fc.property(text, sizes, fc.constant(true), expectSameAsWhole), {
      seed,
      numRuns: 20,
    });
  });

  it('when the text is replaced', () => {
    const text = fc.constantFrom(...examples, SHAPES['code']!(80));
    fc.assert(
      fc.property(text, text, (first, second) => {
        const { view, root } = new Page().stream(first, [40]);
        view.update(second, false);
        expect(outline(root)).toBe(outline(whole(second)));
      }),
      { seed, numRuns: 200 },
    );
  });
});

describe('half-written text', () => {
  it.each([
    ['Wind is **cal', 'Wind is **cal**'],
    ['Wind is **calm*', 'Wind is **calm**'],
    ['Wind is **', 'Wind is'],
    ['a ***b', 'a ***b***'],
    ['a **b _c ', 'a **b _c_**'],
    ['a ~~b', 'a ~~b~~'],
    ['use `a*b', 'use `a*b`'],
    ['see [the **chart', 'see the **chart**'],
    ['see [the chart](https://exa', 'see the chart'],
    ['see ![a chart](/cha', 'see'],
    ['so \\(x^', 'so'],
    ['so\n\n$$\n\\frac{', 'so'],
    ['so\n\n$$\na\n=\nb', 'so'],
    ['fish &am', 'fish'],
    ['Title\n-', 'Title'],
    ['- a\n- [', '- a'],
    ['```\ncode\n``', '```\ncode\n```'],
    ['a\n\n| b | c |\n|--', 'a'],
    ['| a |\n|-|\n| **b', '| a |\n|-|\n| **b** |'],
    ['2 * 3, snake_case, *.ts and list[0', '2 * 3, snake_case, *.ts and list[0'],
  ])('shows %j as %j', (partial, completed) => {
    const shown = (root: Element) =>
      outline(root)
        .replace(/ "/g, '"')
        .replace(/<p dir=auto><\/>/, '');
    expect(shown(new Page().append(partial).root)).toBe(shown(whole(completed)));
  });

  it('never shows syntax, and never takes back a word', () => {
    const text =
      '# Plan\n\nFly **north _now_** to [KDEN](https://a.test/x_y), `go` ~~or not~~.\n\n' +
      '- [x] one\n  - two\n\n| a | b |\n|---|---|\n| *c* | d |\n\n> end\n';
    const page = new Page();
    let before = '';
    for (const character of text) {
      const shown = page.append(character).root.textContent!.replace(/\s/g, '');
      expect(shown).not.toMatch(/[#*_`~|[\]()>-]/);
      expect(shown.slice(0, before.length)).toBe(before);
      before = shown;
    }
  });
});
