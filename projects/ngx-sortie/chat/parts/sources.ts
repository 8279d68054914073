import type { Citation, TextCitation } from 'ngx-sortie';
import { webAddress } from './web-address';

/** A source as it is listed. */
export interface Source {
  readonly href: string | undefined;
  readonly label: string | undefined;
  readonly quote: string | undefined;
}

/** Keeps a mark on the line of its word, and keeps `!`, `]` or `\` before it from joining it. */
const WORD_JOINER = '\u2060';
/** A link that only names a source, as OpenAI writes one where it cites. */
const SOURCE_LINK = /^\(\[[^\]]*\]\(\S*\)\)$/;
/** Fenced code, code, formulas, links and bare addresses. A mark inside one would change it. */
const UNBREAKABLE =
  /(```|~~~|\$\$)[\s\S]*?(?:\1|$)|`[^`\n]+`|\[[^[\]\n]*\]\([^\s)]*\)|(https?:\/\/|www\.)\S+/g;

function toSource({ url, title, quote }: Citation): Source {
  const address = webAddress(url);
  return { href: address?.href, label: title || address?.host || quote || url, quote };
}

const keyOf = ({ href, label }: Source): string | undefined => href ?? label;

/** The sources of some citations, each once, in the order in which they are first cited. */
export function toSources(citations: readonly Citation[]): Source[] {
  return [...new Map(citations.map(toSource).map((source) => [keyOf(source), source])).values()];
}

/** Markdown with a numbered mark after each cited stretch. The numbers are those of `toSources`. */
export function withMarks(text: string, citations: readonly TextCitation[]): string {
  if (citations.length === 0) return text;
  const keys = toSources(citations).map(keyOf);
  const unbreakable = [...text.matchAll(UNBREAKABLE)];
  const marks = citations.flatMap((citation) => {
    const place = placeMark(text, citation, unbreakable);
    const source = toSource(citation);
    return place ? { ...place, link: toLink(keys.indexOf(keyOf(source)) + 1, source) } : [];
  });

  let marked = '';
  let copiedTo = 0;
  const written = new Set<string>();
  for (const { from, to, gap, link } of marks.sort((a, b) => a.to - b.to)) {
    if (written.has(`${to} ${link}`)) continue;
    written.add(`${to} ${link}`);
    marked += text.slice(copiedTo, from) + gap + link;
    copiedTo = to;
  }
  return marked + text.slice(copiedTo);
}

/** The range that a mark takes the place of, which is mostly empty, and what goes before it. */
function placeMark(
  text: string,
  { start = 0, end }: TextCitation,
  unbreakable: readonly RegExpExecArray[],
): { from: number; to: number; gap: string } | undefined {
  if (end === undefined) return undefined;
  const isSourceLink = SOURCE_LINK.test(text.slice(start, end));
  let at = Math.min(isSourceLink ? start : end, text.length);
  while (at > 0 && /[\s|]/.test(text.charAt(at - 1))) at--;

  const around = unbreakable.find((each) => each.index < at && at <= each.index + each[0].length);
  const [whole = '', fence, address] = around ?? [];
  if (fence) return undefined;
  const from = around ? around.index + whole.length : at;
  return { from, to: isSourceLink ? Math.max(from, end) : from, gap: address ? ' ' : WORD_JOINER };
}

function toLink(number: number, { href = '', label = '' }: Source): string {
  const escape = (text: string): string => text.replace(/\s+/g, ' ').replace(/["<>\\|]/g, '\\$&');
  return `[^${number}](<${escape(href)}> "${escape(label)}")`;
}
