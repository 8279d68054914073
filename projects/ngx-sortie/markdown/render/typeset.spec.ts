import { typeset } from './typeset';

function typesetAlone(tex: string): HTMLElement {
  const element = document.createElement('span');
  typeset(tex, element, true);
  return element;
}

// jsdom has no MathML, so it gives those elements no `style`.
beforeAll(() => Object.defineProperty(Element.prototype, 'style', { get: () => ({}) }));

describe('typeset', () => {
  it.each([
    `\\def\\a{${'x'.repeat(100)}}\\def\\b{${'\\a'.repeat(30)}}${'\\b'.repeat(30)}`,
    '\\def\\a#1{\\a{#1#1}}\\a x',
    `\\newcommand{\\a}[1]{#1#1#1#1}${'\\a{'.repeat(12)}x${'}'.repeat(12)}`,
    `\\def\\a{xxxxxxxx}${'\\edef\\a{\\a\\a\\a\\a}'.repeat(3)}${'\\a'.repeat(50)}`,
  ])('refuses macros that multiply their text: %#', (tex) => {
    expect(() => typesetAlone(tex)).toThrow('expands too far');
  });

  it.each([
    '\\newcommand{\\sq}[1]{{#1}^2}\\sq{a}+\\sq{\\sq{b}}',
    '\\ce{2H2 + O2 -> 2H2O}',
    '\\ce{H2O}',
    '\\pu{1 m2}',
    '\\LaTeX',
    '\\iff',
    '\\dots',
    '\\begin{align}a&=b\\tag{1}\\\\c&=d\\end{align}',
    `${'\\frac{1}{1+'.repeat(12)}x${'}'.repeat(12)}`,
  ])('typesets %s', (tex) => {
    expect(typesetAlone(tex).querySelector('math')).not.toBeNull();
  });

  it('sets no id and makes no link', () => {
    const element = typesetAlone('\\begin{align}a\\label{agent}\\end{align}\\eqref{agent}');
    expect(element.querySelector('[id], [href]')).toBeNull();
    expect(element.textContent).toBe('a(agent)');
  });
});
