import { Clipboard } from '@angular/cdk/clipboard';
import { TestBed } from '@angular/core/testing';
import { fencedCode, Markdown, MARKDOWN_LABELS, provideMarkdown } from './public-api';

async function show(text: string) {
  const fixture = TestBed.createComponent(Markdown);
  fixture.componentRef.setInput('text', text);
  await fixture.whenStable();
  return fixture.nativeElement as HTMLElement;
}

describe('Markdown', () => {
  it('renders GFM', async () => {
    const page = await show('# Hi\n\n- [x] ~~done~~\n\n| a |\n|--:|\n| **b** |');
    expect(page.querySelector('h1')!.textContent).toBe('Hi');
    expect(page.querySelector('input')!.checked).toBe(true);
    expect(page.querySelector('li')!.textContent).toBe('done');
    expect(page.querySelector('[tabindex="0"] td[data-align=right] strong')!.textContent).toBe('b');
  });

  it('decodes rare entities, and none twice', async () => {
    const page = await show('&copy; &#x1F6E9; &#38;amp; &nope; `&amp;`');
    expect(page.textContent).toBe('© 🛩 &amp; &nope; &amp;');
  });

  it('highlights code, also a comment that spans groups of lines', async () => {
    const page = await show(fencedCode(`/*\n${'let\n'.repeat(40)}*/ const a = 1;`, 'ts'));
    expect([...page.querySelectorAll('.hljs-keyword')].map((e) => e.textContent)).toEqual([
      'const',
    ]);
  });

  it('copies exactly the code, and says so in the given words', async () => {
    const copy = jest.fn(() => true);
    TestBed.configureTestingModule({
      providers: [
        { provide: Clipboard, useValue: { copy } },
        { provide: MARKDOWN_LABELS, useValue: { copy: 'Copier', copied: 'Copié', code: 'Code' } },
      ],
    });
    const code = '```\n<b>\n\n'.repeat(30) + 'end';
    const button = (await show(fencedCode(code))).querySelector('button')!;
    expect(button.textContent).toBe('Copier');
    button.click();
    expect(copy).toHaveBeenCalledWith(code);
    expect(button.textContent).toBe('Copié');
  });

  it('typesets maths, and leaves invalid TeX as it is', async () => {
    const page = await show('$x^2$ and $\\nope{$');
    expect(page.querySelector('math msup')!.textContent).toBe('x2');
    expect(page.querySelectorAll('.md-math')[1]!.textContent).toBe('\\nope{');
  });

  it('loads images only from allowed hosts', async () => {
    TestBed.configureTestingModule({ providers: [provideMarkdown({ imageHosts: ['ok.test'] })] });
    const page = await show('![a](https://ok.test/a.png) ![b](https://no.test/b.png)');
    expect([...page.querySelectorAll('img')].map(({ alt }) => alt)).toEqual(['a']);
    expect(page.querySelector('a[href="https://no.test/b.png"]')!.textContent).toBe('Image: b');
  });
});
