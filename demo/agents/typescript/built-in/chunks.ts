import { readFileSync } from 'node:fs';
import type { AIMessageChunkFields } from '@langchain/core/messages';
import type { Reply } from './rules.js';

/** On the thread stream, the server loses a call that has the index of a content block. */
const FIRST_CALL_INDEX = 3;

/** A reply's reasoning, text and image, a word at a time. Only plain text travels as a string. */
export function* contentChunks({
  text,
  reasoning,
  citations,
  image,
}: Reply): Generator<AIMessageChunkFields> {
  if (!reasoning && !citations && !image) {
    for (const content of words(text)) yield { content };
    return;
  }
  for (const word of words(reasoning ?? '')) {
    yield { content: [{ type: 'reasoning', reasoning: word, index: 0 }] };
  }
  for (const word of words(text)) yield { content: [{ type: 'text', text: word, index: 1 }] };
  if (citations) {
    const annotations = citations.map((citation) => ({ type: 'citation', ...citation }));
    yield { content: [{ type: 'text', text: '', annotations, index: 1 }] };
  }
  if (image) {
    const data = readFileSync(new URL(`../../shared/${image}`, import.meta.url), 'base64');
    yield { content: [{ type: 'image', mimeType: 'image/png', data, index: 2 }] };
  }
}

/** A reply's tool calls as providers send them: the name first, then the arguments in pieces. */
export function* callChunks({ calls }: Reply): Generator<AIMessageChunkFields> {
  for (const [position, { id, name, args }] of calls.entries()) {
    const index = FIRST_CALL_INDEX + position;
    yield { content: '', tool_call_chunks: [{ index, id, name, args: '' }] };
    for (const piece of JSON.stringify(args).match(/.{1,24}/gsu) ?? []) {
      yield { content: '', tool_call_chunks: [{ index, args: piece }] };
    }
  }
}

/** A text in the pieces in which it streams. */
export function words(text: string): string[] {
  return text.match(/[\s|]*[^\s|]+|[\s|]+/g) ?? [];
}
