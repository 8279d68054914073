import type { Media, MessageData } from 'ngx-sortie';
import type { WireBlock, WireMessage } from '../wire/messages';
import { blocksOf } from './blocks';
import { mediaIn } from './media';

const isText = (mimeType: string): boolean => /^text\/|[/+](json|xml|yaml)$/.test(mimeType);

/** Every provider reads text blocks, and few read text files, so a text file goes as its words. */
function toBlock({ mimeType, url, name = 'file' }: Media): WireBlock {
  if (mimeType.startsWith('image/')) return { type: 'image_url', image_url: { url } };
  const file = { type: 'file', mime_type: mimeType, filename: name, metadata: { filename: name } };
  const [, header, payload] = /^data:([^,]*),(.*)$/s.exec(url) ?? [];
  if (payload === undefined) return { ...file, source_type: 'url', url };
  if (!isText(mimeType)) return { ...file, source_type: 'base64', data: payload };
  const text = header?.endsWith(';base64')
    ? new TextDecoder().decode(Uint8Array.from(atob(payload), (char) => char.charCodeAt(0)))
    : decodeURIComponent(payload);
  return { type: 'text', text: `Attached file ${JSON.stringify(name)}:\n${text}` };
}

/** A user's message as the graph takes it. */
export function toWireMessage({ id, parts }: MessageData): WireMessage {
  const text = parts.find((part) => part.type === 'text')?.text ?? '';
  const files = parts.filter((part) => part.type === 'media');
  if (files.length === 0) return { id, type: 'human', content: text };
  return {
    id,
    type: 'human',
    content: [...(text ? [{ type: 'text', text }] : []), ...files.map(toBlock)],
    additional_kwargs: { attachments: files.map(({ name, mimeType }) => ({ name, mimeType })) },
  };
}

const isEncodedFile = (block: WireBlock): boolean => block.source_type === 'base64';

/** Whether a message holds a file that a JS server should get through `withJsFiles`. */
export function hasEncodedFile(message: WireMessage): boolean {
  return blocksOf(message).some(isEncodedFile);
}

/**
 * A message with its files in the standard form of LangChain's JS, which Python cannot read. Every
 * client reads the older form of `toWireMessage`, but the JS one for Anthropic then sends it twice.
 */
export function withJsFiles(message: WireMessage): WireMessage {
  if (!hasEncodedFile(message)) return message;
  const content = blocksOf(message).map((block) => {
    const { type, data, mime_type: mimeType, metadata } = block;
    return isEncodedFile(block) ? { type, data, mimeType, metadata } : block;
  });
  // The clients for OpenAI convert a standard block only in a message that has this mark.
  return { ...message, content, response_metadata: { output_version: 'v1' } };
}

/** Takes the files that `toWireMessage` attached back out of a message's blocks. */
export function attachedFiles(
  message: WireMessage,
  blocks: readonly WireBlock[],
): { blocks: readonly WireBlock[]; files: Media[] } {
  const attachments = message.additional_kwargs?.attachments;
  const first = blocks.length - (attachments?.length ?? 0);
  if (!Array.isArray(attachments) || first < 0) return { blocks, files: [] };
  const files = blocks.slice(first).map((block, index): Media => {
    const { name, mimeType } = attachments[index];
    const text = block.text?.slice(block.text.indexOf('\n') + 1) ?? '';
    const url = mediaIn(block)?.url ?? `data:${mimeType};charset=utf-8,${encodeURIComponent(text)}`;
    return { name, mimeType, url };
  });
  return { blocks: blocks.slice(0, first), files };
}
