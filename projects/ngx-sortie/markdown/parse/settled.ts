import type { Token } from 'marked';
import { MAX_FORMULA } from './math-syntax';

/** A leading part of the source, in tokens and in characters. */
export interface Extent {
  readonly count: number;
  readonly length: number;
}

const SELF_CLOSING = ['heading', 'hr', 'code'];
const MATH_OPENER = /\$\$|\\\[/;
const LONE_OPENER = /^ {0,3}(?:\$\$|\\\[)[ \t]*$/m;
const OPENER_AT_MARGIN = /^(?:\$\$|\\\[)[ \t]*$/m;
/** Until its line has a letter or an end, a block may yet turn out to be an item of the last. */
const DECIDED = /[\p{L}\n]/u;

/** Finds the leading blocks that no text appended to `source` can change. */
export function settledBlocks(source: string, tokens: readonly Token[]): Extent {
  let settled: Extent = { count: 0, length: 0 };
  let length = 0;
  let maybeInMath = false;
  for (const [count, token] of tokens.entries()) {
    if (!source.startsWith(token.raw, length)) break;
    const previous = tokens[count - 1];
    if (previous && token.type !== 'space' && DECIDED.test(source.slice(length))) {
      const afterBlankLine = previous.type === 'space' || previous.raw.endsWith('\n\n');
      if (afterBlankLine || (SELF_CLOSING.includes(previous.type) && !maybeInMath)) {
        settled = { count, length };
        maybeInMath = false;
      }
    }
    maybeInMath ||= MATH_OPENER.test(token.raw);
    length += token.raw.length;
    if (source.length - length < 2 * MAX_FORMULA && leavesFormulaOpen(token)) break;
  }
  return settled;
}

/** Such a formula may yet close, and take in the blocks after it, blank lines and all. */
function leavesFormulaOpen({ type, raw }: Token): boolean {
  if (type === 'math' || type === 'code' || type === 'details') return false;
  return (type === 'list' ? OPENER_AT_MARGIN : LONE_OPENER).test(raw);
}
