import type {
  Response,
  ResponseCreateParams,
  ResponseInputItem,
  ResponseStreamEvent,
} from 'openai/resources/responses/responses';
import { newId, nowInSeconds, textOf, USAGE } from './content.js';
import { quotaError } from './openai-error.js';
import { toItem, type UnnumberedEvent } from './openai-responses-items.js';
import type { Api, Entry } from './types.js';

/** OpenAI's Responses API. */
export const openAiResponses: Api<ResponseCreateParams> = {
  name: 'openai-responses',
  path: /^\/v1\/responses$/,
  quotaError,

  read: ({ instructions, input = [], tools = [], text }) => ({
    entries: [
      { type: 'system', text: instructions ?? '' },
      ...(typeof input === 'string' ? [{ role: 'user' as const, content: input }] : input).flatMap(
        readItem,
      ),
    ],
    tools: tools.map((tool) => (tool.type === 'function' ? tool.name : tool.type)),
    schema: text?.format?.type === 'json_schema' ? text.format.name : undefined,
  }),

  render({ parts, isCutOff = false }, request) {
    const items = parts.map((part, index) => toItem(part, index, isCutOff));
    const started = startResponse(request);
    const whole = {
      ...started,
      status: isCutOff ? 'incomplete' : 'completed',
      incomplete_details: isCutOff ? { reason: 'max_output_tokens' } : null,
      output: items.map(({ done }) => done),
      usage: {
        input_tokens: USAGE.input,
        input_tokens_details: { cached_tokens: 0, cache_write_tokens: 0 },
        output_tokens: USAGE.output,
        output_tokens_details: { reasoning_tokens: 0 },
        total_tokens: USAGE.total,
      },
    } satisfies Response;
    const events: UnnumberedEvent[] = [
      { type: 'response.created', response: started },
      { type: 'response.in_progress', response: started },
      ...items.flatMap(({ added, progress, done }, index): UnnumberedEvent[] => [
        { type: 'response.output_item.added', output_index: index, item: added },
        ...progress,
        { type: 'response.output_item.done', output_index: index, item: done },
      ]),
      { type: isCutOff ? 'response.incomplete' : 'response.completed', response: whole },
    ];
    return {
      events: events.map(
        (event, index) => ({ ...event, sequence_number: index }) satisfies ResponseStreamEvent,
      ),
      whole,
    };
  },
};

function readItem(item: ResponseInputItem): Entry[] {
  if (item.type === 'function_call') return [{ type: 'call', name: item.name }];
  if (item.type === 'function_call_output') return [{ type: 'result', text: textOf(item.output) }];
  if (!('role' in item && 'content' in item) || item.role === 'assistant') return [];
  return [{ type: item.role === 'user' ? 'user' : 'system', text: textOf(item.content) }];
}

function startResponse({ model = '', text }: ResponseCreateParams): Response {
  return {
    id: newId('resp_'),
    object: 'response',
    created_at: nowInSeconds(),
    status: 'in_progress',
    model,
    output: [],
    // The SDK's type requires this field, which the SDK itself fills in.
    output_text: '',
    text: { format: text?.format ?? { type: 'text' } },
    access_programs: null,
    error: null,
    incomplete_details: null,
    instructions: null,
    metadata: {},
    parallel_tool_calls: true,
    temperature: 1,
    tool_choice: 'auto',
    tools: [],
    top_p: 1,
  };
}
