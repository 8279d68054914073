import type { MarkedToken, Token } from 'marked';
import { GROUP_SIZE } from '../render/nodes';
import type { DetailsToken } from './details-syntax';
import { splitRuns } from './runs';

/**
 * Proposes shorter sources, each without some finished lines, rows, items or words from the middle
 * of the last block. What opened the block stays, so that its end is still lexed in context.
 */
export function* abridgements(source: string, tokens: readonly Token[]): Generator<string> {
  const lines = source.split('\n');
  const without = (from: number, to: number): string =>
    [...lines.slice(0, from), ...lines.slice(to)].join('\n');
  // All but the last group. A line of the source is a line of the token, however deep it lies.
  const wholeGroups = (count: number): number => count - 2 - ((count - 2) % GROUP_SIZE);

  let line = 0;
  for (let siblings = tokens, depth = 0; siblings.length; depth++) {
    const index = siblings.findLastIndex(({ type }) => type !== 'space');
    const token = siblings[index] as MarkedToken | DetailsToken | undefined;
    if (depth && index > 2) {
      const second = siblings.findIndex(({ type }, at) => at > 0 && type !== 'space');
      const kept = siblings.findLastIndex(({ type }, at) => at < index && type !== 'space');
      yield without(line + lineCount(siblings, second), line + lineCount(siblings, kept));
    }
    line += lineCount(siblings, index);
    siblings = [];
    switch (token?.type) {
      case 'code': {
        const first = line + (token.codeBlockStyle ? 0 : 1);
        yield without(first, first + wholeGroups(token.text.split('\n').length));
        break;
      }
      case 'table':
        yield without(line + 2, line + 2 + wholeGroups(token.rows.length));
        break;
      case 'paragraph':
      case 'text': {
        const runs = splitRuns(token.tokens ?? []).map(rawOf);
        if (runs.length < 3) break;
        const startOf = (run: number): number =>
          locate(lines, line, runs.slice(0, run).join(''), runs[run]?.[0] ?? '');
        yield source.slice(0, startOf(1)) + source.slice(startOf(runs.length - 1));
        break;
      }
      case 'details':
        line += token.head.split('\n').length - 1;
        siblings = token.tokens;
        break;
      case 'list':
        siblings = token.items;
        break;
      case 'list_item':
      case 'blockquote':
        siblings = token.tokens;
    }
  }
}

/** The offset of the character `next`, which follows `before` in a paragraph on line `first`. */
function locate(lines: readonly string[], first: number, before: string, next: string): number {
  const own = before.split('\n');
  const line = first + own.length - 1;
  const lead = own.at(-1) ?? '';
  const column = (lines[line]?.indexOf(lead + next) ?? 0) + lead.length;
  return lines.slice(0, line).reduce((offset, { length }) => offset + length + 1, column);
}

function lineCount(tokens: readonly Token[], end: number): number {
  return rawOf(tokens.slice(0, end)).split('\n').length - 1;
}

function rawOf(tokens: readonly Token[]): string {
  return tokens.map(({ raw }) => raw).join('');
}
