import {
  toFinishReason,
  type Citation,
  type Media,
  type MessageData,
  type PartData,
  type Role,
  type Usage,
} from 'ngx-sortie';
import { kindOf, type WireBlock, type WireMessage } from '../wire/messages';
import { attachedFiles } from './attachments';

/** A piece of text or reasoning. */
export interface Passage {
  readonly type: 'text' | 'reasoning';
  readonly text: string;
}

function blocksOf({ content, contentBlocks }: WireMessage): readonly WireBlock[] {
  const blocks =
    typeof content === 'string' && content ? [content] : content || contentBlocks || [];
  return [...blocks].map((block) =>
    typeof block === 'string' ? { type: 'text', text: block } : block,
  );
}

function joinText(blocks: readonly WireBlock[]): string {
  return blocks.map((block) => (block.type === 'text' && block.text) || '').join('');
}

export function textOf(message: WireMessage): string {
  return typeof message.content === 'string' ? message.content : joinText(blocksOf(message));
}

export function reasoningOf(message: WireMessage): string {
  const pieces = typeof message.content === 'string' ? [] : blocksOf(message).map(reasoningIn);
  return pieces.join('') || message.additional_kwargs?.reasoning_content || '';
}

/** The text and reasoning of a chunk, in order. */
export function passagesOf(chunk: WireMessage): Passage[] {
  const passages = blocksOf(chunk).map(passageIn);
  const aside = chunk.additional_kwargs?.reasoning_content;
  if (aside && !passages.some(({ type, text }) => type === 'reasoning' && text)) {
    passages.unshift({ type: 'reasoning', text: aside });
  }
  return passages.filter(({ text }) => text);
}

function passageIn(block: WireBlock): Passage {
  if (block.type === 'text') return { type: 'text', text: block.text ?? '' };
  return { type: 'reasoning', text: reasoningIn(block) };
}

function reasoningIn(block: WireBlock): string {
  if (block.type === 'reasoning_content') return block.reasoning_content?.text ?? '';
  if (block.type !== 'reasoning' && block.type !== 'thinking') return '';
  return (
    block.reasoning ?? block.thinking ?? block.summary?.map(({ text }) => text ?? '').join('') ?? ''
  );
}

function citationsIn(block: WireBlock): Citation[] {
  return (block.annotations ?? block.citations ?? [])
    .map((note) => ({
      url: note.url,
      title: note.title ?? note.document_title,
      quote: note.cited_text ?? note.citedText,
    }))
    .filter(({ url, title, quote }) => url || title || quote);
}

function mediaIn(block: WireBlock): Media[] {
  if (!['image', 'image_url', 'file', 'document', 'audio', 'video'].includes(block.type)) return [];
  const link = typeof block.image_url === 'string' ? block.image_url : block.image_url?.url;
  const remote = link ?? block.url ?? block.source?.url;
  const data = block.base64 ?? block.data ?? block.source?.data;
  const mimeType =
    block.mime_type ??
    block.mimeType ??
    block.source?.media_type ??
    /^data:([^;,]+)/.exec(remote ?? '')?.[1] ??
    (block.type.startsWith('image') ? 'image/*' : 'application/octet-stream');
  const url = remote ?? (data && `data:${mimeType};base64,${data}`);
  return url ? [{ mimeType, url, name: block.filename ?? block.metadata?.filename }] : [];
}

/** Unset for what a reader should not see: system prompts, and notes that middleware slips in. */
export function roleOf(message: WireMessage): Role | undefined {
  const kind = kindOf(message);
  if (kind !== 'human') return kind === 'ai' ? 'assistant' : undefined;
  const { lc_source: source, deepagents_notification: notification } =
    message.additional_kwargs ?? {};
  if (source === 'summarization') return 'summary';
  return source || notification ? undefined : 'user';
}

/** Whether a call to this tool passes the conversation to another agent, and so does no work. */
export function isHandoff(toolName: string): boolean {
  return /^transfer_(back_)?to_./.test(toolName);
}

/** A call's id. Some providers give none, and then its place in the message has to do. */
export function callIdAt(message: WireMessage, index: number): string {
  return message.tool_calls?.[index]?.id || `${message.id}:${index}`;
}

export function usageOf({ usage_metadata: tokens }: WireMessage): Usage | undefined {
  if (!tokens) return undefined;
  const { input_tokens, output_tokens, total_tokens } = tokens;
  return { inputTokens: input_tokens, outputTokens: output_tokens, totalTokens: total_tokens };
}

/** A call stands where its block does. Calls that have no block go last. */
function partsOf(message: WireMessage): PartData[] {
  const { blocks, files } = attachedFiles(message, blocksOf(message), mediaIn);
  const calls = new Set(
    message.tool_calls?.map(
      ({ name, args }, index) =>
        ({ type: 'tool-call', id: callIdAt(message, index), name, args }) as const,
    ),
  );
  const parts: PartData[] = [];
  const aside = message.additional_kwargs?.reasoning_content;
  if (aside && !blocks.some(reasoningIn)) parts.push({ type: 'reasoning', text: aside });

  for (const block of blocks) {
    const { type, text } = passageIn(block);
    const call = [...calls].find(({ id }) => id === (block.call_id ?? block.id));
    const last = parts.at(-1);
    if (call && calls.delete(call)) parts.push(call);
    else if (!text) parts.push(...mediaIn(block).map(toMediaPart));
    else if (type === 'reasoning') {
      const before = last?.type === type && parts.pop() ? last.text : '';
      parts.push({ type, text: before + text });
    } else {
      const before = last?.type === type && parts.pop() ? last : undefined;
      const citations = [...(before?.citations ?? []), ...citationsIn(block)];
      const joined = (before?.text ?? '') + text;
      parts.push({ type, text: joined, ...(citations.length > 0 && { citations }) });
    }
  }
  return [...parts, ...files.map(toMediaPart), ...calls];
}

function toMediaPart(media: Media): PartData {
  return { ...media, type: 'media' };
}

export function toMessageData(message: WireMessage, id: string, role: Role): MessageData {
  const { model_name, model, finish_reason, stop_reason } = message.response_metadata ?? {};
  return {
    id,
    role,
    parts: partsOf(message),
    // The JS `createAgent` signs the messages of an agent that has no name as `model`.
    name: (message.name !== 'model' && message.name) || undefined,
    finishReason: toFinishReason(finish_reason ?? stop_reason),
    model: model_name ?? model,
    usage: usageOf(message),
    raw: message,
  };
}
