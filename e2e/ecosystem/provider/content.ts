import { randomUUID } from 'node:crypto';
import type { Part, Source, Span } from './types.js';

/** Every call costs the same, so that a total tells how many calls were counted. */
export const USAGE = { input: 900, output: 100, total: 1000 };

export const newId = (prefix: string) => prefix + randomUUID().replaceAll('-', '').slice(0, 24);

export const nowInSeconds = () => Math.floor(Date.now() / 1000);

/** Splits text into the pieces that are streamed: a word each. */
export const tokens = (text: string): string[] => text.match(/\s*\S+\s*|\s+/g) ?? [];

/** Splits arguments at places that leave the JSON incomplete, as models do. */
export const jsonTokens = (json: string): string[] => json.match(/.{1,12}/gs) ?? [];

export const joinSpans = (spans: Span[]) => spans.map(({ text }) => text).join('');

export function partsOfType<T extends Part['type']>(parts: Part[], type: T) {
  return parts.filter((part): part is Extract<Part, { type: T }> => part.type === type);
}

/** Reads the text of a message's content, which is a string or a list of blocks in every API. */
export function textOf(content: unknown): string {
  if (typeof content === 'string') return content;
  if (!Array.isArray(content)) return '';
  return content.map((block: { text?: string }) => block.text ?? '').join('');
}

/** Parses a call's arguments, or returns nothing if the script made them invalid. */
export function parseArguments(json: string): Record<string, unknown> | undefined {
  try {
    return JSON.parse(json) as Record<string, unknown>;
  } catch {
    return undefined;
  }
}

/** Writes citations as OpenAI does: a link follows the claim, and the range covers the link. */
export function linkCitations(spans: Span[]) {
  let text = '';
  const citations: (Omit<Source, 'quote'> & { start_index: number; end_index: number })[] = [];
  for (const span of spans) {
    text += span.text;
    if (!span.source) continue;
    const { url, title } = span.source;
    const start = text.length + 1;
    text += ` ([${new URL(url).host}](${url}))`;
    citations.push({ url, title, start_index: start, end_index: text.length });
  }
  return { text, citations };
}
