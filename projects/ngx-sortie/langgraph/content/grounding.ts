import type { PartData, TextCitation } from 'ngx-sortie';
import type { WireGrounding } from '../wire/messages';

/** Adds Gemini's search, which it reports beside the content, as a call and as citations. */
export function withGrounding(parts: readonly PartData[], grounding: WireGrounding): PartData[] {
  const queries = grounding.web_search_queries ?? grounding.webSearchQueries ?? [];
  const chunks = grounding.grounding_chunks ?? grounding.groundingChunks ?? [];
  const supports = grounding.grounding_supports ?? grounding.groundingSupports ?? [];
  const sources = chunks.map(({ web }) => web && { url: web.uri, title: web.title });

  const citationsIn = (text: string): TextCitation[] =>
    supports.flatMap((support) => {
      // The ranges count bytes of the whole reply, so the words themselves are looked for.
      const words = support.segment?.text;
      const start = words ? text.indexOf(words) : -1;
      if (!words || start < 0) return [];
      return (support.grounding_chunk_indices ?? support.groundingChunkIndices ?? [])
        .flatMap((index) => sources[index] ?? [])
        .map((source) => ({ ...source, start, end: start + words.length }));
    });
  const cited = parts.map((part) => {
    const citations = part.type === 'text' ? citationsIn(part.text) : [];
    return citations.length > 0 ? { ...part, citations } : part;
  });
  if (queries.length === 0) return cited;

  const answerAt = parts.findLastIndex((part) => part.type === 'text');
  return cited.toSpliced(Math.max(0, answerAt), 0, {
    type: 'tool-call',
    id: 'grounding',
    name: 'web_search',
    args: { query: queries.join('; ') },
    outcome: { status: 'complete', result: sources.filter(Boolean) },
  });
}
