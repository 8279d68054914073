import type {
  ResponseOutputItem,
  ResponseOutputMessage,
  ResponseStreamEvent,
} from 'openai/resources/responses/responses';
import { jsonTokens, linkCitations, newId, tokens } from './content.js';
import type { Part, Source, Span } from './types.js';

type Unnumbered<Event> = Event extends unknown ? Omit<Event, 'sequence_number'> : never;
export type UnnumberedEvent = Unnumbered<ResponseStreamEvent>;

/** An output item as it starts and as it ends, and the events in between. */
interface Item {
  added: ResponseOutputItem;
  progress: UnnumberedEvent[];
  done: ResponseOutputItem;
}

interface Position {
  item_id: string;
  output_index: number;
}

/** Turns a part of a reply into an output item of the Responses API. */
export function toItem(part: Part, index: number, isCutOff: boolean): Item {
  const at = (prefix: string) => ({ item_id: newId(prefix), output_index: index });
  switch (part.type) {
    case 'text':
      return textItem(at('msg_'), part.spans, isCutOff);
    case 'refusal':
      return refusalItem(at('msg_'), part.text);
    case 'reasoning':
      return reasoningItem(at('rs_'), part.paragraphs);
    case 'call':
      return callItem(at('fc_'), part.name, part.json);
    case 'search':
      return searchItem(at('ws_'), part.query, part.sources);
    case 'image':
      return imageItem(at('ig_'), part.base64);
    case 'rare-block': {
      const item: ResponseOutputItem = {
        type: 'mcp_list_tools',
        id: newId('mcpl_'),
        server_label: 'charts',
        tools: [],
      };
      return { added: item, progress: [], done: item };
    }
  }
}

function messageItem(
  at: Position,
  content: ResponseOutputMessage['content'],
  progress: UnnumberedEvent[],
  status: ResponseOutputMessage['status'] = 'completed',
): Item {
  const head = { type: 'message', id: at.item_id, role: 'assistant' } as const;
  return {
    added: { ...head, status: 'in_progress', content: [] },
    progress,
    done: { ...head, status, content },
  };
}

function textItem(position: Position, spans: Span[], isCutOff: boolean): Item {
  const at = { ...position, content_index: 0 };
  const { text, citations } = linkCitations(spans);
  const annotations = citations.map((citation) => ({ type: 'url_citation' as const, ...citation }));
  const part = { type: 'output_text' as const, text, annotations };
  const progress: UnnumberedEvent[] = [
    { type: 'response.content_part.added', ...at, part: { ...part, text: '', annotations: [] } },
    ...tokens(text).map((delta): UnnumberedEvent => ({
      type: 'response.output_text.delta',
      ...at,
      delta,
      logprobs: [],
    })),
    ...annotations.map((annotation, index): UnnumberedEvent => ({
      type: 'response.output_text.annotation.added',
      ...at,
      annotation,
      annotation_index: index,
    })),
    { type: 'response.output_text.done', ...at, text, logprobs: [] },
    { type: 'response.content_part.done', ...at, part },
  ];
  return messageItem(position, [part], progress, isCutOff ? 'incomplete' : 'completed');
}

function refusalItem(position: Position, refusal: string): Item {
  const at = { ...position, content_index: 0 };
  const part = { type: 'refusal', refusal } as const;
  const progress: UnnumberedEvent[] = [
    { type: 'response.content_part.added', ...at, part: { ...part, refusal: '' } },
    ...tokens(refusal).map((delta) => ({ type: 'response.refusal.delta' as const, ...at, delta })),
    { type: 'response.refusal.done', ...at, refusal },
    { type: 'response.content_part.done', ...at, part },
  ];
  return messageItem(position, [part], progress);
}

function reasoningItem(position: Position, paragraphs: string[]): Item {
  const head = { type: 'reasoning', id: position.item_id } as const;
  const summary = paragraphs.map((text) => ({ type: 'summary_text' as const, text }));
  const progress = summary.flatMap((part, index): UnnumberedEvent[] => {
    const at = { ...position, summary_index: index };
    return [
      { type: 'response.reasoning_summary_part.added', ...at, part: { ...part, text: '' } },
      ...tokens(part.text).map((delta): UnnumberedEvent => ({
        type: 'response.reasoning_summary_text.delta',
        ...at,
        delta,
      })),
      { type: 'response.reasoning_summary_text.done', ...at, text: part.text },
      { type: 'response.reasoning_summary_part.done', ...at, part },
    ];
  });
  return { added: { ...head, summary: [] }, progress, done: { ...head, summary } };
}

function callItem(at: Position, name: string, json: string): Item {
  const head = { type: 'function_call', id: at.item_id, call_id: newId('call_'), name } as const;
  return {
    added: { ...head, status: 'in_progress', arguments: '' },
    progress: [
      ...jsonTokens(json).map((delta): UnnumberedEvent => ({
        type: 'response.function_call_arguments.delta',
        ...at,
        delta,
      })),
      { type: 'response.function_call_arguments.done', ...at, arguments: json },
    ],
    done: { ...head, status: 'completed', arguments: json },
  };
}

function searchItem(at: Position, query: string, found: Source[]): Item {
  const head = { type: 'web_search_call', id: at.item_id } as const;
  const sources = found.map(({ url }) => ({ type: 'url' as const, url }));
  return {
    added: { ...head, status: 'in_progress', action: { type: 'search' } },
    progress: [
      { type: 'response.web_search_call.in_progress', ...at },
      { type: 'response.web_search_call.searching', ...at },
      { type: 'response.web_search_call.completed', ...at },
    ],
    done: {
      ...head,
      status: 'completed',
      action: { type: 'search', query, queries: [query], sources },
    },
  };
}

function imageItem(at: Position, base64: string): Item {
  const head = { type: 'image_generation_call', id: at.item_id } as const;
  return {
    added: { ...head, status: 'in_progress', result: null },
    progress: [
      { type: 'response.image_generation_call.in_progress', ...at },
      { type: 'response.image_generation_call.generating', ...at },
      { type: 'response.image_generation_call.completed', ...at },
    ],
    done: { ...head, status: 'completed', result: base64, output_format: 'png' },
  };
}
