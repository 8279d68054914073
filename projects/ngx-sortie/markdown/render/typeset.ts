import temml from 'temml';

/** The part of Temml's macro expander through which every expansion passes. */
interface Expander {
  pushTokens(tokens: unknown[]): void;
}

/** Temml counts expansions but not their size, and a few can multiply a formula by millions. */
const TOKENS_PER_CHARACTER = 24;
/** One expansion copies an argument for each `#`, before anything can count the result. */
const MAX_PLACEHOLDERS = 64;

/** Fills `element` with MathML. Throws if the TeX is invalid, or expands far beyond its length. */
export function typeset(tex: string, element: HTMLElement, displayMode: boolean): void {
  if (tex.split('#').length > MAX_PLACEHOLDERS) throw new RangeError('Too many placeholders.');
  const macros = {
    '\\sortieLimit': (expander: Expander) => limit(expander, tex.length * TOKENS_PER_CHARACTER),
    // These would be empty links to ids that are not set.
    '\\ref': '\\mathrm{#1}',
    '\\eqref': '(\\mathrm{#1})',
  };
  temml.render(`\\sortieLimit ${tex}`, element, {
    displayMode,
    macros,
    throwOnError: true,
    maxSize: [20, 200],
  });
  // An id from `\label` could shadow a global or take over a label elsewhere on the page.
  element.querySelectorAll('[id]').forEach((labelled) => labelled.removeAttribute('id'));
}

/** A macro that expands to nothing, and makes the expander throw once it has made `budget` tokens. */
function limit(expander: Expander, budget: number): string {
  const push = expander.pushTokens.bind(expander);
  expander.pushTokens = (tokens) => {
    budget -= tokens.length;
    if (budget < 0) throw new RangeError('The formula expands too far.');
    push(tokens);
  };
  return '';
}
