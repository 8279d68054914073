import { TestBed } from '@angular/core/testing';
import { injectHighlighter } from './highlighter';

const highlight = (code: string, language: string) =>
  TestBed.runInInjectionContext(injectHighlighter)(code, language);

describe('the highlighter', () => {
  it('gives each line its tokens, also inside a long comment', async () => {
    const code = `/*\n${'let\n'.repeat(40)}*/ const a = 1;\n`;
    const lines = await highlight(code, 'ts');
    expect(lines.map((line) => line.map(({ text }) => text).join(''))).toEqual(code.split('\n'));
    expect(lines[39]).toEqual([{ text: 'let', className: 'md-token hljs-comment' }]);
    expect(lines[41]).toContainEqual({ text: 'const', className: 'md-token hljs-keyword' });
  });

  it('leaves an unknown language plain', async () => {
    expect(await highlight('let', 'nope')).toEqual([[{ text: 'let', className: '' }]]);
  });
});
