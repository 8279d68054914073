import { TestBed } from '@angular/core/testing';
import { Page, whole } from './fixtures/page';
import { injectImagePolicy, provideMarkdown } from './image-policy';
import { entityTable } from './render/entities';

beforeAll(() => entityTable.load());

describe('untrusted text', () => {
  it.each([
    '<script>alert(1)</script>',
    'a <img src=x onerror=alert(1)> b',
    '<iframe src="https://a.test"></iframe>',
    '<!-- hidden -->',
  ])('shows %j as text', (html) => {
    const root = whole(html);
    expect(root.textContent).toBe(html);
    expect(root.querySelector('p')!.children).toHaveLength(0);
  });

  it.each([
    '[a](javascript:alert(1))',
    '[a](<  JaVa\tScript:alert(1)>)',
    '[a](java&#115;cript&colon;alert(1))',
    '[a](data:text/html,x)',
    '[a](file:///etc/hosts)',
    '<vbscript:x>',
    '![a](javascript:alert(1))',
    '[a]\n\n[a]: javascript:alert(1)',
  ])('makes no link of %j at any point', (text) => {
    const page = new Page();
    for (const character of text) expect(page.append(character).root.querySelector('a')).toBeNull();
    expect(page.end().root.querySelector('a, img')).toBeNull();
  });

  it('opens links apart from the page', () => {
    const { target, rel } = whole('[a](https://a.test)').querySelector('a')!;
    expect([target, rel]).toEqual(['_blank', 'noopener noreferrer']);
  });

  it.each([
    ['nested quotes', '>'.repeat(20_000) + ' end'],
    ['nested lists', '- '.repeat(10_000) + 'end'],
    ['nested marks', '*a **b '.repeat(3000) + 'end' + ' b** a*'.repeat(3000)],
    ['nested images', '!['.repeat(5000) + 'end' + '](/a)'.repeat(5000)],
    ['unclosed marks', '*a _b ~~c '.repeat(5000) + 'end'],
    ['table columns', `${'|a'.repeat(5000)}\n${'|-'.repeat(5000)}\n${'b\n'.repeat(5000)}end`],
  ])('survives thousands of %s', (_, text) => {
    expect(new Page().stream(text, [5000]).end().root.innerHTML).toContain('end');
  });
});

describe('maths', () => {
  const formulas = (text: string) =>
    [...whole(text).querySelectorAll('.md-math')].map((node) => node.textContent);

  it('is found in each notation', () => {
    expect(formulas('$a_1$, \\(b*c\\), $$d*e$$ and \\[f^2\\]')).toEqual([
      'a_1',
      'b*c',
      'd*e',
      'f^2',
    ]);
    expect(formulas('$$\na\n- b\n$$')).toEqual(['a\n- b']);
  });

  it.each(['$5 and $10', '$5-$10', 'US$5 or 6$US', '$HOME/$USER', '\\$a$', '`$a$`', '\\[1\\]'])(
    'is not found in %j',
    (text) => expect(formulas(text)).toEqual([]),
  );
});

describe('the image policy', () => {
  function policy(imageHosts?: string[]) {
    TestBed.configureTestingModule({
      providers: imageHosts ? [provideMarkdown({ imageHosts })] : [],
    });
    return TestBed.runInInjectionContext(injectImagePolicy);
  }

  it('by default allows only what makes no request', () => {
    const urls = ['data:image/png;base64,AA', 'https://a.test/a', '/logout', 'a.png', '//a.test/a'];
    expect(urls.filter(policy())).toEqual(['data:image/png;base64,AA']);
  });

  it('matches hosts whole', () => {
    const allowed = ['https://A.test/x', '//a.test/x', 'https://cdn.b.test/x', '/x.png'];
    const refused = [
      'https://a.test.c.test/',
      'https://a.test@c.test/',
      'https://xb.test/',
      'https://a.test:81/',
      '/\\c.test/x',
      'https:c.test/x',
      'ftp://a.test/x',
      'http://[',
    ];
    expect([...allowed, ...refused].filter(policy(['a.test', '*.B.test', 'self']))).toEqual(
      allowed,
    );
  });

  it('refuses an entry that is not a host', () => {
    expect(() => provideMarkdown({ imageHosts: ['https://a.test'] })).toThrow('is not a host');
  });
});
