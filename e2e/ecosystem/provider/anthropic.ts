import type {
  Message,
  MessageCreateParams,
  MessageParam,
  RawMessageStreamEvent,
  StopReason,
  Usage,
} from '@anthropic-ai/sdk/resources/messages';
import type { ErrorResponse } from '@anthropic-ai/sdk/resources/shared';
import { toBlocks } from './anthropic-blocks.js';
import { newId, partsOfType, textOf, USAGE } from './content.js';
import type { Api, Entry, Reply } from './types.js';

const usage = {
  input_tokens: USAGE.input,
  output_tokens: USAGE.output,
  output_tokens_details: null,
  cache_creation: null,
  cache_creation_input_tokens: 0,
  cache_read_input_tokens: 0,
  inference_geo: null,
  server_tool_use: null,
  service_tier: 'standard',
  speed: null,
} satisfies Usage;

/** Anthropic's Messages API. */
export const anthropic: Api<MessageCreateParams> = {
  name: 'anthropic',
  path: /^\/v1\/messages$/,

  quotaError: (message) => ({
    status: 400,
    body: {
      type: 'error',
      error: { type: 'invalid_request_error', message },
      request_id: newId('req_'),
    } satisfies ErrorResponse,
  }),

  read: ({ system, messages, tools = [] }) => ({
    entries: [{ type: 'system', text: textOf(system) }, ...messages.flatMap(readMessage)],
    tools: tools.flatMap((tool) => ('name' in tool ? [tool.name] : [])),
  }),

  render(reply, { model }) {
    const blocks = reply.parts.flatMap(toBlocks);
    const [refusal] = partsOfType(reply.parts, 'refusal');
    const started = {
      id: newId('msg_'),
      type: 'message',
      role: 'assistant',
      model,
      content: [],
      container: null,
      diagnostics: null,
      stop_details: null,
      stop_reason: null,
      stop_sequence: null,
      usage: { ...usage, output_tokens: 0 },
    } satisfies Message;
    const end = {
      container: null,
      stop_details: refusal ? { type: 'refusal', category: null, explanation: refusal.text } : null,
      stop_reason: stopReason(reply),
      stop_sequence: null,
    } satisfies Partial<Message>;
    return {
      events: [
        { type: 'message_start', message: started },
        ...blocks.flatMap(({ start, deltas }, index): RawMessageStreamEvent[] => [
          { type: 'content_block_start', index, content_block: start },
          ...deltas.map((delta) => ({ type: 'content_block_delta' as const, index, delta })),
          { type: 'content_block_stop', index },
        ]),
        { type: 'message_delta', delta: end, usage },
        { type: 'message_stop' },
      ] satisfies RawMessageStreamEvent[],
      whole: {
        ...started,
        ...end,
        content: blocks.map(({ whole }) => whole),
        usage,
      } satisfies Message,
    };
  },
};

function readMessage({ role, content }: MessageParam): Entry[] {
  const entries = (typeof content === 'string' ? [] : content).flatMap((block): Entry[] => {
    if (block.type === 'tool_use') return [{ type: 'call', name: block.name }];
    return block.type === 'tool_result' ? [{ type: 'result', text: textOf(block.content) }] : [];
  });
  const text = textOf(content);
  return role === 'user' && text ? [...entries, { type: 'user', text }] : entries;
}

function stopReason({ parts, isCutOff }: Reply): StopReason {
  if (isCutOff) return 'max_tokens';
  if (partsOfType(parts, 'refusal').length) return 'refusal';
  return partsOfType(parts, 'call').length ? 'tool_use' : 'end_turn';
}
