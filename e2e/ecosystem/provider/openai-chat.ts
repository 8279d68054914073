import type {
  ChatCompletion,
  ChatCompletionChunk,
  ChatCompletionCreateParams,
  ChatCompletionMessage,
  ChatCompletionMessageFunctionToolCall,
  ChatCompletionMessageParam,
} from 'openai/resources/chat/completions';
import {
  jsonTokens,
  linkCitations,
  newId,
  nowInSeconds,
  partsOfType,
  textOf,
  tokens,
  USAGE,
} from './content.js';
import { quotaError } from './openai-error.js';
import type { Api, Entry, Part } from './types.js';

// The search models stream their annotations, though the SDK lists them only on a whole message.
type Delta = ChatCompletionChunk.Choice.Delta & Pick<ChatCompletionMessage, 'annotations'>;
type Message = ChatCompletionMessage & { tool_calls?: ChatCompletionMessageFunctionToolCall[] };

const usage = {
  prompt_tokens: USAGE.input,
  completion_tokens: USAGE.output,
  total_tokens: USAGE.total,
};

/** OpenAI's Chat Completions API. */
export const openAiChat: Api<ChatCompletionCreateParams> = {
  name: 'openai-chat',
  path: /^\/v1\/chat\/completions$/,
  endMarker: '[DONE]',
  quotaError,

  read: ({ messages, tools = [], response_format: format }) => ({
    entries: messages.flatMap(readMessage),
    tools: tools.map((tool) => (tool.type === 'function' ? tool.function.name : tool.type)),
    schema: format?.type === 'json_schema' ? format.json_schema.name : undefined,
  }),

  render({ parts, isCutOff }, { model }) {
    const head = { id: newId('chatcmpl-'), created: nowInSeconds(), model };
    const message = toMessage(parts);
    const finish = isCutOff ? 'length' : message.tool_calls ? 'tool_calls' : 'stop';
    const chunk = (...choices: ChatCompletionChunk.Choice[]) =>
      ({ ...head, object: 'chat.completion.chunk', choices }) satisfies ChatCompletionChunk;
    return {
      events: [
        ...toDeltas(message).map((delta) => chunk({ index: 0, delta, finish_reason: null })),
        chunk({ index: 0, delta: {}, finish_reason: finish }),
        // Clients ask for usage by default only at OpenAI's own address, so it is always sent.
        { ...chunk(), usage },
      ] satisfies ChatCompletionChunk[],
      whole: {
        ...head,
        object: 'chat.completion',
        choices: [{ index: 0, message, finish_reason: finish, logprobs: null }],
        usage,
      } satisfies ChatCompletion,
    };
  },
};

function readMessage(message: ChatCompletionMessageParam): Entry[] {
  const text = textOf(message.content);
  switch (message.role) {
    case 'assistant':
      return (message.tool_calls ?? []).map((call) => ({
        type: 'call',
        name: call.type === 'function' ? call.function.name : call.custom.name,
      }));
    case 'user':
      return [{ type: 'user', text }];
    case 'system':
    case 'developer':
      return [{ type: 'system', text }];
    default:
      return [{ type: 'result', text }];
  }
}

function toMessage(parts: Part[]): Message {
  // This API has one string for all of a reply's text.
  const { text, citations } = linkCitations(
    partsOfType(parts, 'text').flatMap(({ spans }, index) =>
      index ? [{ text: '\n\n' }, ...spans] : spans,
    ),
  );
  const calls = partsOfType(parts, 'call').map(({ name, json }) => ({
    id: newId('call_'),
    type: 'function' as const,
    function: { name, arguments: json },
  }));
  return {
    role: 'assistant',
    content: text || null,
    refusal: partsOfType(parts, 'refusal')[0]?.text ?? null,
    annotations: citations.map((citation) => ({ type: 'url_citation', url_citation: citation })),
    tool_calls: calls.length ? calls : undefined,
  };
}

function toDeltas({ content, refusal, annotations, tool_calls: calls }: Message): Delta[] {
  const deltas: Delta[] = [
    { role: 'assistant', content: content && '', refusal: refusal && '' },
    ...tokens(content ?? '').map((token) => ({ content: token })),
    ...tokens(refusal ?? '').map((token) => ({ refusal: token })),
  ];
  if (annotations?.length) deltas.push({ annotations });
  calls?.forEach((call: ChatCompletionMessageFunctionToolCall, index) => {
    deltas.push({
      tool_calls: [{ ...call, index, function: { ...call.function, arguments: '' } }],
    });
    for (const token of jsonTokens(call.function.arguments)) {
      deltas.push({ tool_calls: [{ index, function: { arguments: token } }] });
    }
  });
  return deltas;
}
