import type { Tokens } from 'marked';

/** A formula in TeX. */
export interface MathToken {
  readonly type: 'math';
  readonly raw: string;
  readonly tex: string;
  readonly display: boolean;
}

/** The longest displayed formula. Each kind has a longest length, so no opener searches far. */
export const MAX_FORMULA = 4000;

const DISPLAY =
  /^ {0,3}(?:\$\$(?!\$)((?:(?!\n\s*\n|\$\$)[^]){1,4000}?)\$\$(?!\$)|\\\[((?:(?!\n\s*\n|\\\[)[^]|(?<=\\)\\){1,4000}?)\\\])/;
// Between marks that have their lines to themselves, anything is TeX, even a blank line.
const FENCED =
  /^ {0,3}(?:\$\$[ \t]*\n((?:(?!\$\$)[^`]){1,4000}?)\n[ \t]{0,16}\$\$|\\\[[ \t]*\n((?:(?!\n *\\\[)[^`]){1,4000}?)\n[ \t]{0,16}\\\])/;
const UNFINISHED = /^ {0,3}(?:\$\$|\\\[)[ \t]*\n(?:(?!\$\$|\\\])[^`]){0,4000}$/;
const PARENTHESES = /^\\\(((?:(?!\\\()[^]){1,1000}?)\\\)/;
// Prices fail this: a space comes before the second `$`, or a digit or a letter after it.
const DOLLARS = /^\$(?![\s$])((?:\\.|[^\\$\n`]){1,1000}?)(?<![\s(/-])\$(?![\w{])/;
const TEX_SIGN = /\\[a-z]|[\^_=+<>{]/i;
const AFTER_A_PRICE = /^(?:[),;:?*"']|\.(?!\d))/;
const WORDS = /\s(?:\p{L}{3}|(?:or|to|vs)\b)|\p{L}{3}\s|[\u3000-\u9fff\uac00-\ud7af\uff00-\uffef]/u;

/** Whether what follows a dollar sign reads as the sentence after a price, and not as TeX. */
export function readsAsProse(text: string): boolean {
  return AFTER_A_PRICE.test(text) || (!TEX_SIGN.test(text) && WORDS.test(text));
}

/** Whether `source` starts with a displayed formula of several lines, which is a block. */
export function startsTallFormula(source: string, startsLine: boolean, isOpen: boolean): boolean {
  if (startsLine && (FENCED.test(source) || (isOpen && UNFINISHED.test(source)))) return true;
  return display(source)?.raw.includes('\n') ?? false;
}

/** Reads `$$…$$` or `\[…\]` as a block. */
export function mathBlock(source: string): MathToken | undefined {
  const [fenced, dollars, brackets] = FENCED.exec(source) ?? [];
  const token = fenced ? formula(fenced, dollars ?? brackets ?? '', true) : display(source);
  if (!token) return undefined;
  const rest = /^[ \t]*(?=\n|$)/.exec(source.slice(token.raw.length));
  return rest || token.raw.includes('\n')
    ? { ...token, raw: token.raw + (rest?.[0] ?? '') }
    : undefined;
}

/** Hides a formula that is still being written, whose lines would read as lists and headings. */
export function unfinishedMath(source: string): Tokens.Space | undefined {
  return UNFINISHED.test(source) ? { type: 'space', raw: source } : undefined;
}

/** Reads `$…$`, `\(…\)`, or a displayed formula inside a line. */
export function inlineMath(source: string): MathToken | Tokens.Text | undefined {
  if (source[0] !== '$' && source[0] !== '\\') return undefined;
  const [raw, tex] = DOLLARS.exec(source) ?? PARENTHESES.exec(source) ?? [];
  if (raw && tex && (raw[0] !== '$' || isTex(tex))) return formula(raw, tex, false);
  // The last signs of a price band such as `$$$` open nothing either.
  const band = /^\${2,}/.exec(source)?.[0];
  return display(source) ?? (band ? { type: 'text', raw: band, text: band } : undefined);
}

function display(source: string): MathToken | undefined {
  const [raw, dollars, brackets = ''] = DISPLAY.exec(source) ?? [];
  // `\[1\]` and `\[sic\]` are escaped brackets.
  const isFormula = dollars ? isTex(dollars) : /^\s/.test(brackets) || TEX_SIGN.test(brackets);
  return raw && isFormula ? formula(raw, dollars ?? brackets, true) : undefined;
}

function isTex(text: string): boolean {
  return /[^\s,./|–—()-]/.test(text) && !readsAsProse(text);
}

function formula(raw: string, tex: string, display: boolean): MathToken {
  return { type: 'math', raw, tex: tex.trim(), display };
}
