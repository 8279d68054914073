import type { MarkedOptions } from 'marked';

/** A formula in TeX. */
export interface MathToken {
  readonly type: 'math';
  readonly raw: string;
  readonly tex: string;
  readonly display: boolean;
}

// No formula spans a blank line, and each has a longest length, so no opener searches far.
const DISPLAY =
  /^(?:\$\$((?:(?!\n\s*\n)[^]){1,4000}?)\$\$|\\\[((?:(?!\n\s*\n|\\\[)[^]|(?<=\\)\\){1,4000}?)\\\])/;
const PARENTHESES = /^\\\(((?:(?!\\\()[^]){1,1000}?)\\\)/;
// Prices fail this: a space comes before the second `$`, or a digit or a letter after it.
const DOLLARS = /^\$(?![\s$])((?:\\.|[^\\$\n`]){1,1000}?)(?<![\s(/-])\$(?![\w{])/;
// `\[1\]` and `\[sic\]` are escaped brackets.
const LOOKS_LIKE_TEX = /^\s|[\\^_=+<>]/;

function display(source: string): MathToken | undefined {
  const [raw, dollars, brackets = ''] = DISPLAY.exec(source) ?? [];
  if (!raw || !(dollars || LOOKS_LIKE_TEX.test(brackets))) return undefined;
  return { type: 'math', raw, tex: (dollars ?? brackets).trim(), display: true };
}

function block(source: string): MathToken | undefined {
  const token = display(source);
  const rest = token && /^[ \t]*(?=\n|$)/.exec(source.slice(token.raw.length));
  return rest ? { ...token, raw: token.raw + rest[0] } : undefined;
}

function inline(source: string): MathToken | undefined {
  const [raw, tex] = DOLLARS.exec(source) ?? PARENTHESES.exec(source) ?? [];
  return raw && tex ? { type: 'math', raw, tex, display: false } : display(source);
}

/** Teaches the lexer `$$…$$`, `\[…\]`, `\(…\)` and `$…$`. */
export const MATH_SYNTAX: MarkedOptions['extensions'] = {
  renderers: {},
  childTokens: {},
  block: [block],
  inline: [inline],
  startInline: [(source) => source.indexOf('$')],
};
