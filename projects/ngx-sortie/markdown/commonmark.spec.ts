import { COMMONMARK } from './fixtures/commonmark';
import { whole } from './fixtures/page';
import { entityTable } from './render/entities';

/** Text and structure, less the wrappers and the white space that only one side has. */
function gist(node: Node): string {
  if (!(node instanceof Element)) return node.textContent!.replace(/\s/g, '');
  if (node.matches('.md-code-header, br')) return '';
  const content = [...node.childNodes].map(gist).join('');
  return node.matches('div, span, li > p') ? content : `<${node.localName}>${content}</>`;
}

it('renders the CommonMark examples as specified, but for raw HTML, images and line breaks', async () => {
  await entityTable.load();
  const examples = COMMONMARK.filter(({ markdown }) => !/<[a-z/!?]|!\[/i.test(markdown));
  const different = examples.filter(({ markdown, html }) => {
    const expected = document.createElement('div');
    expected.innerHTML = html;
    return gist(whole(markdown)) !== gist(expected);
  });
  expect(examples.length).toBeGreaterThan(500);
  // A link with no destination is text, one with no label shows its URL, and GFM links bare URLs.
  const onPurpose = [200, 484, 485, 486, 487, 567, 608, 611, 612];
  expect(different.map(({ number }) => number)).toEqual(onPurpose);
});
