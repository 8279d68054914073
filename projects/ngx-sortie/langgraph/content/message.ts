import {
  toFinishReason,
  type FinishReason,
  type MessageData,
  type PartData,
  type Role,
  type Usage,
} from 'ngx-sortie';
import { kindOf, type WireBlock, type WireMessage } from '../wire/messages';
import { attachedFiles } from './attachments';
import { blocksOf, storedBlocksOf } from './blocks';
import { withGrounding } from './grounding';
import { withHandoffs } from './handoffs';
import { mediaIn } from './media';
import { Reply } from './reply';

export { textOf } from './blocks';
export { isHandoff } from './handoffs';

type CallPart = Extract<PartData, { type: 'tool-call' }>;

const INVALID_CALL = 'The call did not run, because its arguments are not valid JSON.';

/** Unset for what a reader should not see: system prompts, and notes that middleware slips in. */
export function roleOf(message: WireMessage): Role | undefined {
  if (message.id?.startsWith('do-not-render-')) return undefined;
  const kind = kindOf(message);
  if (kind !== 'human') return kind === 'ai' ? 'assistant' : undefined;
  const { lc_source: source, deepagents_notification: notification } =
    message.additional_kwargs ?? {};
  if (source === 'summarization') return 'summary';
  return source || notification ? undefined : 'user';
}

/** A call's id. Some providers give none, and then its place in the message has to do. */
export function callIdAt(message: WireMessage, index: number): string {
  return message.tool_calls?.[index]?.id || `${message.id}:${index}`;
}

/** The tokens that a message or a chunk reports. */
export function usageOf({ usage_metadata: tokens }: WireMessage): Usage | undefined {
  if (!tokens) return undefined;
  const { input_tokens, output_tokens, total_tokens } = tokens;
  return { inputTokens: input_tokens, outputTokens: output_tokens, totalTokens: total_tokens };
}

/** Why the model stopped, if this message or chunk says. */
export function finishReasonOf(message: WireMessage): FinishReason | undefined {
  const { response_metadata: metadata, additional_kwargs: extras } = message;
  if (extras?.refusal) return 'refusal';
  return toFinishReason(
    metadata?.normalized_finish_reason ??
      metadata?.incomplete_details?.reason ??
      metadata?.finish_reason ??
      metadata?.finishReason ??
      metadata?.stop_reason,
  );
}

/** A stored message as the store takes it. */
export function toMessageData(message: WireMessage, id: string, role: Role): MessageData {
  const { model_name, model } = message.response_metadata ?? {};
  return {
    id,
    role,
    parts: role === 'assistant' ? replyParts(message) : promptParts(message),
    // The JS `createAgent` signs the messages of an agent that has no name as `model`.
    name: (message.name !== 'model' && message.name) || undefined,
    finishReason: finishReasonOf(message),
    model: model_name ?? model,
    usage: usageOf(message),
    raw: message,
  };
}

/** What a person wrote is shown as it is: it has no reasoning, calls or citations. */
function promptParts(message: WireMessage): PartData[] {
  const { blocks, files } = attachedFiles(message, blocksOf(message));
  const parts = blocks.flatMap((block): PartData | [] => {
    if (block.type === 'text') return block.text ? { type: 'text', text: block.text } : [];
    const media = mediaIn(block);
    return media ? { type: 'media', ...media } : { type: 'block', name: block.type, value: block };
  });
  return [...parts, ...files.map((file): PartData => ({ type: 'media', ...file }))];
}

/** A call stands where its block does. Calls that have no block go last. */
function replyParts(message: WireMessage): readonly PartData[] {
  const unplaced = new Set(callsOf(message));
  const placeCall = ({ id, call_id: callId = id }: WireBlock): CallPart | undefined => {
    // Gemini's blocks have no id, but they are in the order of the calls.
    for (const call of unplaced) {
      if ((callId ?? call.id) === call.id && unplaced.delete(call)) return call;
    }
    return undefined;
  };
  const reply = new Reply(undefined, placeCall);
  reply.read(storedBlocksOf(message));

  const parts = withHandoffs([...reply.toParts(), ...unplaced]);
  const { grounding_metadata, groundingMetadata } = message.response_metadata ?? {};
  const grounding = grounding_metadata ?? groundingMetadata;
  return grounding ? withGrounding(parts, grounding) : parts;
}

function callsOf(message: WireMessage): CallPart[] {
  const valid = (message.tool_calls ?? []).map(({ name, args }, index): CallPart => {
    return { type: 'tool-call', id: callIdAt(message, index), name, args };
  });
  const invalid = (message.invalid_tool_calls ?? []).flatMap(({ id, name, args }, index) => {
    // The JS client for Anthropic lists a server-side call here, with no name.
    if (!name) return [];
    const outcome = { status: 'error', result: INVALID_CALL } as const;
    return { type: 'tool-call', id: id || `invalid:${index}`, name, args, outcome } as const;
  });
  return [...valid, ...invalid];
}
