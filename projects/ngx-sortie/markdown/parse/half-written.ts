import { INERT_TAG } from './inert-elements';
import { readsAsProse } from './math-syntax';

/** Syntax that was opened further back than this is taken to be plain text. */
const REACH = 600;
/** Prose does not nest emphasis deeper than this, so more open marks are plain text. */
const MAX_OPEN = 6;
/** The start of a tag, or of a note's label. */
const CUT_OPENER = /^ *(?:<\/?[a-z]*|\[\^[^\s\]]*\]?|\\\[?)$/;
const CUT_TAG = /<\/[a-z]{0,7}$|<[a-z]{1,7}(?: ?\/)?$/;
const MARKERS_ONLY = /^[-\s=#>*+_`~|:$]*(?:\d{1,9}[.)]?\s*)?(?:\[[ xX]?\]?\s*)?$/;
const TABLE_HEAD = /(?:^|\n)\|.*$/;
const CUT_CHARACTER = /&#?\w{0,10}$|[\ud800-\udbff]$/;
const SYNTAX = /\\[^]?|`+|\*+|_+|~+|\$\$+|!?\[|\]\(?/g;
const MATH_CLOSERS: Partial<Record<string, string>> = { $$: '$$', '\\(': '\\)', '\\[': '\\]' };

interface Opener {
  readonly mark: string;
  readonly index: number;
}

/** Holds back a last line of nothing but markers, whose meaning the next character decides. */
export function withoutUndecidedLine(source: string): string {
  const start = source.lastIndexOf('\n') + 1;
  const line = source.slice(start);
  const undecided = line.length < REACH && (MARKERS_ONLY.test(line) || CUT_OPENER.test(line));
  return undecided ? source.slice(0, start) : source;
}

/** Makes half-written inline text look as it will: closes its emphasis, hides unfinished links. */
export function completeInline(source: string): string {
  const text = source.replace(TABLE_HEAD, '').replace(CUT_CHARACTER, '').replace(CUT_TAG, '');
  return closeElements(completeMarks(text));
}

function closeElements(text: string): string {
  const open: string[] = [];
  const recent = text.slice(-REACH).replace(/`[^`]*`/g, '');
  for (const [, slash, name = ''] of recent.matchAll(new RegExp(INERT_TAG, 'gi'))) {
    if (slash) open.pop();
    else if (name.toLowerCase() !== 'br') open.push(name);
  }
  return open.reduceRight((closed, name) => `${closed}</${name}>`, text);
}

function completeMarks(text: string): string {
  const open: Opener[] = [];
  const absent = new Set<string>();
  const near = (index: number): boolean => text.length - index < REACH;
  const syntax = new RegExp(SYNTAX);
  for (let match; (match = syntax.exec(text));) {
    const { 0: mark, index } = match;
    const end = syntax.lastIndex;
    const closer = mark.startsWith('`') ? mark : MATH_CLOSERS[mark];
    if (closer) {
      const close = absent.has(closer) ? -1 : text.indexOf(closer, end);
      if (close < 0) absent.add(closer);
      if (close >= 0) syntax.lastIndex = close + closer.length;
      else if (near(index) && !(mark === '$$' && readsAsProse(text.slice(end)))) {
        const code = mark.startsWith('`') && text.slice(end).replace(/`+$/, '');
        return closeAll(text.slice(0, index) + (code ? mark + code + mark : ''), open);
      }
    } else if (mark.startsWith(']')) {
      const at = open.findLastIndex(({ mark }) => mark.endsWith('['));
      const unfinished = mark === ']' ? end === text.length : !text.includes(')', end);
      if (unfinished && at >= 0 && near(index)) return closeAll(text.slice(0, index), open);
      if (at >= 0) open.length = at;
      if (at >= 0 && mark === '](' && !unfinished) syntax.lastIndex = text.indexOf(')', end);
    } else if (mark.endsWith('[')) {
      if (near(index) && !/\w/.test(text.charAt(index - 1))) open.push({ mark, index });
    } else if (mark === '\\' || /^[*_~]/.test(mark)) {
      if (end === text.length) return closeAll(text.slice(0, index), open);
      trackEmphasis(text, { mark, index }, open);
    }
  }
  return closeAll(text, open);
}

function trackEmphasis(text: string, { mark, index }: Opener, open: Opener[]): void {
  const before = text.charAt(index - 1);
  const after = text.charAt(index + mark.length);
  const inWord = /\w/.test(before) && /\w/.test(after);
  if (mark === '~' || mark.length > 3 || (inWord && mark.startsWith('_'))) return;
  let left = mark.length;
  while (/\S/.test(before) && left > 0 && open.at(-1)?.mark === mark[0]) {
    open.pop();
    left--;
  }
  // A lone star after a word or a slash is a product or a glob more often than emphasis.
  const opens =
    mark.length > 1 ? /\S/.test(after) : !/[\w/]/.test(before) && /[^\s.,)]/.test(after);
  if (left === mark.length && opens && text.length - index < REACH) {
    for (const character of mark) open.push({ mark: character, index });
  }
}

function closeAll(text: string, open: readonly Opener[]): string {
  if (open.length > MAX_OPEN) return text;
  return open.reduceRight((closed, { mark, index }) => {
    if (mark === '[') return closed.slice(0, index) + closed.slice(index + 1);
    const empty = /^[\s*_~]*$/.test(closed.slice(index));
    return mark === '![' || empty ? closed.slice(0, index) : closed.trimEnd() + mark;
  }, text);
}
