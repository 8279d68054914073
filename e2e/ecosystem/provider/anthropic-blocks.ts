import type {
  ContentBlock,
  RawContentBlockDelta,
  ServerToolUseBlock,
  TextCitation,
  ToolUseBlock,
} from '@anthropic-ai/sdk/resources/messages';
import { jsonTokens, newId, parseArguments, tokens } from './content.js';
import type { Part, Source, Span } from './types.js';

/** A content block as it starts and as it ends, and the deltas in between. */
interface Block {
  start: ContentBlock;
  deltas: RawContentBlockDelta[];
  whole: ContentBlock;
}

/** Stands for the signatures and encrypted pages, which a page must never show. */
const OPAQUE = 'INTERNALopaqueAAAA';
const caller = { type: 'direct' } as const;

/** Turns a part of a reply into content blocks of the Messages API. */
export function toBlocks(part: Part): Block[] {
  switch (part.type) {
    case 'text':
      return part.spans.map(textBlock);
    case 'reasoning':
      return [thinkingBlock(part.paragraphs.join('\n\n'))];
    case 'call': {
      const id = newId('toolu_');
      return [useBlock({ type: 'tool_use', id, name: part.name, input: {}, caller }, part.json)];
    }
    case 'search':
      return searchBlocks(part.query, part.sources);
    case 'rare-block':
      return [unstreamedBlock({ type: 'container_upload', file_id: newId('file_') })];
    case 'image':
    case 'refusal':
      return [];
  }
}

const unstreamedBlock = (block: ContentBlock): Block => ({
  start: block,
  deltas: [],
  whole: block,
});

function textBlock({ text, source }: Span): Block {
  const citation: TextCitation | undefined = source && {
    type: 'web_search_result_location',
    url: source.url,
    title: source.title,
    cited_text: source.quote,
    encrypted_index: OPAQUE,
  };
  return {
    start: { type: 'text', text: '', citations: citation ? [] : null },
    deltas: [
      ...(citation ? [{ type: 'citations_delta' as const, citation }] : []),
      ...tokens(text).map((token) => ({ type: 'text_delta' as const, text: token })),
    ],
    whole: { type: 'text', text, citations: citation ? [citation] : null },
  };
}

function thinkingBlock(thinking: string): Block {
  return {
    start: { type: 'thinking', thinking: '', signature: '' },
    deltas: [
      ...tokens(thinking).map((token) => ({ type: 'thinking_delta' as const, thinking: token })),
      { type: 'signature_delta', signature: OPAQUE },
    ],
    whole: { type: 'thinking', thinking, signature: OPAQUE },
  };
}

function useBlock(start: ToolUseBlock | ServerToolUseBlock, json: string): Block {
  return {
    start,
    deltas: ['', ...jsonTokens(json)].map((token) => ({
      type: 'input_json_delta',
      partial_json: token,
    })),
    whole: { ...start, input: parseArguments(json) ?? {} },
  };
}

function searchBlocks(query: string, sources: Source[]): Block[] {
  const id = newId('srvtoolu_');
  return [
    useBlock(
      { type: 'server_tool_use', id, name: 'web_search', input: {}, caller },
      JSON.stringify({ query }),
    ),
    unstreamedBlock({
      type: 'web_search_tool_result',
      tool_use_id: id,
      caller,
      content: sources.map(({ url, title }) => ({
        type: 'web_search_result',
        url,
        title,
        encrypted_content: OPAQUE,
        page_age: null,
      })),
    }),
  ];
}
