import { signal } from '@angular/core';
import { show } from './fixtures/show';
import { MARKDOWN_LINK_HANDLER, type MarkdownLinkHandler } from './link-handler';

async function showWithHandler(text: string) {
  const paths = signal(['/out/report.md', '/a/x.ts', '/b/x.ts', '/my plan.md', '/notes']);
  const open = jest.fn();
  const handler: MarkdownLinkHandler = { paths, open, claims: (href) => href.startsWith('app:') };
  const shown = await show(text, [{ provide: MARKDOWN_LINK_HANDLER, useValue: handler }]);
  const links = () => [...shown.page.querySelectorAll<HTMLElement>('[role=link]')];
  return { ...shown, paths, open, links };
}

describe('a link handler', () => {
  it.each([
    ['[it](/out/report.md)', '/out/report.md'],
    ['[it](sandbox:/out/report.md#top)', '/out/report.md'],
    ['[it](./my%20plan.md)', '/my plan.md'],
    ['![it](file:///out/report.md)', '/out/report.md'],
    ['See `a/x.ts:12`', '/a/x.ts'],
    ['See (report.md), or not.', '/out/report.md'],
    ['It is in **/out/report.md.**', '/out/report.md'],
    ['请看report.md文件', '/out/report.md'],
    ['[`report.md`](app:orders/7)', 'app:orders/7'],
  ])('opens %j as %j', async (text, target) => {
    const { links, open } = await showWithHandler(text);
    expect(links()).toHaveLength(1);
    links()[0]!.click();
    links()[0]!.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter' }));
    expect(open.mock.calls).toEqual([[target], [target]]);
  });

  it.each(['x.ts', 'my notes', 'old-report.md', 'https://a.test/out/report.md'])(
    'leaves %j alone',
    async (text) => {
      const { links, page } = await showWithHandler(text);
      expect([links(), page.textContent]).toEqual([[], text]);
    },
  );

  it('follows files that come and go after the text is shown', async () => {
    const { links, paths, fixture } = await showWithHandler('See report.md and late.csv.');
    paths.set(['/late.csv']);
    await fixture.whenStable();
    expect(links().map((link) => link.textContent)).toEqual(['late.csv']);
  });
});
