import type { Citation, Media, MessageData, PartData, Role } from 'ngx-sortie';
import { kindOf, type WireBlock, type WireMessage } from '../wire/messages';
import { attachedFiles } from './attachments';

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

/** A call's id. Some providers give none, and then its place in the message has to do. */
export function callIdAt(message: WireMessage, index: number): string {
  return message.tool_calls?.[index]?.id || `${message.id}:${index}`;
}

export function toMessageData(message: WireMessage, id: string, role: Role): MessageData {
  const { blocks, files } = attachedFiles(message, blocksOf(message), mediaIn);
  const reasoning = reasoningOf(message);
  const text = joinText(blocks);
  const citations = blocks.flatMap(citationsIn);

  const parts: PartData[] = [];
  if (reasoning) parts.push({ type: 'reasoning', text: reasoning });
  if (text) parts.push({ type: 'text', text, ...(citations.length > 0 && { citations }) });
  for (const media of [...blocks.flatMap(mediaIn), ...files]) {
    parts.push({ ...media, type: 'media' });
  }
  message.tool_calls?.forEach(({ name, args }, index) =>
    parts.push({ type: 'tool-call', id: callIdAt(message, index), name, args }),
  );

  const model = message.response_metadata?.model_name ?? message.response_metadata?.model;
  const tokens = message.usage_metadata;
  const usage = tokens && {
    inputTokens: tokens.input_tokens,
    outputTokens: tokens.output_tokens,
    totalTokens: tokens.total_tokens,
  };
  return { id, role, parts, ...(model && { model }), ...(usage && { usage }) };
}
