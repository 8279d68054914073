import fc from 'fast-check';
import { MODEL_WRITING } from './fixtures/model-writing';
import { outline, Page, whole } from './fixtures/page';

function html(node: Node): string {
  if (!(node instanceof Element)) return node.textContent!;
  const content = [...node.childNodes].map(html).join('');
  if (node.matches('br')) return '<br>';
  if (node.matches('.md-math')) return `<math>${content}</math>`;
  if (node.matches('.md-note')) return `<note>${content}</note>`;
  if (node.matches('div, span, thead, tbody, tr')) return content;
  return `<${node.localName}>${content}</${node.localName}>`;
}

describe.each(Object.entries(MODEL_WRITING))('%s', (_, cases) => {
  it.each(cases)('%j is right, whole and streamed', (markdown, expected) => {
    expect(html(whole(markdown))).toBe(expected);
    expect(html(new Page().stream(markdown, [1]).end().root)).toBe(expected);
  });
});

it('ends the same however such texts are joined and split', () => {
  const texts = Object.values(MODEL_WRITING).flatMap((cases) => cases.map(([text]) => text));
  const part = fc.tuple(fc.constantFrom(...texts), fc.constantFrom(' ', '\n', '\n\n'));
  const joined = fc.array(part, { minLength: 2, maxLength: 6 }).map((all) => all.flat().join(''));
  const splits = fc.array(fc.integer({ min: 1, max: 12 }), { minLength: 1 });
  const property = fc.property(joined, splits, fc.boolean(), (text, sizes, streaming) => {
    expect(outline(new Page().stream(text, sizes, streaming).end().root)).toBe(
      outline(whole(text)),
    );
  });
  fc.assert(property, { seed: 7, numRuns: 400 });
});

it.each([
  ['Cafe ($$) or gri', '<p>Cafe ($$) or gri</p>'],
  ['It is:\n\\[\nd\n=\nv', '<p>It is:</p>'],
  ['H<sub>2</su', '<p>H<sub>2</sub></p>'],
  ['a<b', '<p>a</p>'],
  ['**提醒：', '<p><strong>提醒：</strong></p>'],
  ['<details>\n<summary>Wh', '<details><summary>Wh</summary></details>'],
  ['a\n\n[^1]', '<p>a</p>'],
])('shows the half-written %j without its syntax', (partial, expected) => {
  expect(html(new Page().append(partial).root)).toBe(expected);
});

it('gives inert elements no attributes, and leaves an unpaired tag as text', () => {
  const root = whole('<details open id="a">\n<b onclick="x()" style="top:0">b</b> <i> c</details>');
  expect(root.querySelector('details')!.getAttributeNames()).toEqual(['dir']);
  expect(root.querySelector('p')!.innerHTML).toBe('<b>b</b> &lt;i&gt; c');
});

it("takes the focus from a footnote's mark to the note of the same text", () => {
  const [first, second] = [whole('A[^1]\n\n[^1]: One'), whole('B[^1]\n\n[^1]: Two')];
  document.body.append(first, second);
  second.querySelector('a')!.click();
  expect(document.activeElement).toBe(second.querySelector('[role=note]'));
  document.body.replaceChildren();
});
