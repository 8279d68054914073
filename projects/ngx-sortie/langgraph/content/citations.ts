import type { TextCitation } from 'ngx-sortie';
import type { WireAnnotation, WireBlock } from '../wire/messages';

/** The stretch of a text part that one block wrote. */
export interface Span {
  readonly start: number;
  end: number;
  readonly notes: WireAnnotation[];
}

/** The citations that a block carries, in LangChain's form or Anthropic's. */
export function notesIn(block: WireBlock): readonly WireAnnotation[] {
  const notes = block.annotations ?? block.citations;
  return Array.isArray(notes) ? notes : [];
}

/** A span's citations, placed in the part's text. One that has no range cites its whole block. */
export function citationsIn({ start, end, notes }: Span, text: string): TextCitation[] {
  const words = text.slice(start, end);
  return notes.flatMap((note) => {
    const title = note.title ?? note.document_title ?? note.filename;
    const quote = note.cited_text ?? note.citedText;
    if (!note.url && !title && !quote) return [];
    const [from, to] = rangeOf(note, words);
    return { url: note.url, title, quote, start: start + from, end: start + to };
  });
}

function rangeOf(note: WireAnnotation, words: string): readonly [number, number] {
  const from = note.start_index ?? note.startIndex ?? 0;
  const to = note.end_index ?? note.endIndex;
  if (typeof to !== 'number' || to > words.length || from > to) return [0, words.length];
  // OpenAI's range is that of a link to the source. If it misses the link, it counts code points.
  const isLink = (text: string): boolean => /^\(?\[.*\)$/s.test(text);
  if (isLink(words.slice(from, to)) || !/[\u{10000}-\u{10ffff}]/u.test(words)) return [from, to];
  const points = [...words];
  const lengthOf = (count: number): number => points.slice(0, count).join('').length;
  return [lengthOf(from), lengthOf(to)];
}
