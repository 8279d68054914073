import type { MarkedOptions, Tokens } from 'marked';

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
const UNFINISHED = /^(?:\$\$|\\\[)\n(?:(?!\n\s*\n|\$\$|\\\])[^]){0,4000}$/;
const PARENTHESES = /^\\\(((?:(?!\\\()[^]){1,1000}?)\\\)/;
// Prices fail this: a space comes before the second `$`, or a digit or a letter after it.
const DOLLARS = /^\$(?![\s$])((?:\\.|[^\\$\n`]){1,1000}?)(?<![\s(/-])\$(?![\w{])/;
// `\[1\]` and `\[sic\]` are escaped brackets.
const LOOKS_LIKE_TEX = /^\s|\\[a-z]|[\^_=+<>]/i;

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

/** Hides a formula that is still being written, whose lines would read as lists and headings. */
function unfinished(source: string): Tokens.Space | undefined {
  return UNFINISHED.test(source) ? { type: 'space', raw: source } : undefined;
}

/** Teaches the lexer `$$…$$`, `\[…\]`, `\(…\)` and `$…$`, if `source` has any use for them. */
export function mathSyntax(source: string, open: boolean): MarkedOptions['extensions'] {
  if (!/\$|\\[([]/.test(source)) return null;
  return {
    renderers: {},
    childTokens: {},
    block: open ? [block, unfinished] : [block],
    inline: [inline],
    startInline: [(rest) => rest.indexOf('$')],
  };
}
