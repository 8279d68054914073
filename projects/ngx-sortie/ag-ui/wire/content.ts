import type { ContentPart, PartSource, UserMessage } from '@ag-ui/core';
import type { Media, MessageData } from 'ngx-sortie';
import { isRecord } from './json';

/** How the base64 of each image format begins. A generated image does not name its type. */
const IMAGE_SIGNATURES = { '/9j/': 'jpeg', UklGR: 'webp', R0lGOD: 'gif', PHN2Zy: 'svg+xml' };

/** A user's message as the server takes it. */
export function toUserMessage({ id, parts }: MessageData): UserMessage {
  const content = parts.flatMap((part): ContentPart[] => {
    if (part.type === 'media') return [toContentPart(part)];
    return part.type === 'text' ? [{ type: 'text', text: part.text }] : [];
  });
  const isPlain = content.every(({ type }) => type === 'text');
  return { id, role: 'user', content: isPlain ? textOf(content) : content };
}

/** The text in a message's content. */
export function textOf(content: string | readonly ContentPart[]): string {
  if (typeof content === 'string') return content;
  return content.map((part) => (part.type === 'text' ? part.text : '')).join('');
}

/** A tool's result: its text, or where it has files, a list of texts and `Media`. */
export function toToolResult(content: string | readonly ContentPart[]): unknown {
  if (typeof content === 'string' || content.every(({ type }) => type === 'text')) {
    return textOf(content);
  }
  return oneOrAll(
    content.map((part) => {
      if (part.type === 'text') return part.text;
      // A provider's file handle is no address, so it must not become something that is fetched.
      return part.source.type === 'file' ? part.source : toMedia(part.source);
    }),
  );
}

/** Whether this version of the protocol describes a part. */
export function isKnownPart(part: ContentPart): boolean {
  if (part.type === 'text') return true;
  const isMedia = ['image', 'audio', 'video', 'document'].includes(part.type);
  return isMedia && ['data', 'url', 'file'].includes(part.source?.type);
}

/** What a child returned, with TanStack AI's generated images as `Media`. */
export function toChildResult(result: unknown): unknown {
  const images = isRecord(result) && 'model' in result ? result['images'] : undefined;
  if (!Array.isArray(images) || images.length === 0) return result;
  const media = images.map(toGeneratedImage);
  return media.includes(undefined) ? result : oneOrAll(media);
}

function oneOrAll(items: readonly unknown[]): unknown {
  return items.length === 1 ? items[0] : items;
}

function toContentPart({ mimeType, url, name }: Media): ContentPart {
  const kinds = ['image', 'audio', 'video'] as const;
  const prefix = /^data:[^,]*;base64,/.exec(url)?.[0];
  return {
    type: kinds.find((kind) => mimeType.startsWith(`${kind}/`)) ?? 'document',
    source: { type: prefix ? 'data' : 'url', value: url.slice(prefix?.length), mimeType },
    ...(name && { metadata: { filename: name } }),
  };
}

function toMedia({ type, value, mimeType = 'application/octet-stream' }: PartSource): Media {
  return { mimeType, url: type === 'data' ? `data:${mimeType};base64,${value}` : value };
}

function toGeneratedImage(image: unknown): Media | undefined {
  const { url, b64Json: value } = isRecord(image) ? image : {};
  if (typeof url === 'string') return { mimeType: 'image/*', url };
  if (typeof value !== 'string') return undefined;
  const format = Object.entries(IMAGE_SIGNATURES).find(([start]) => value.startsWith(start));
  return toMedia({ type: 'data', value, mimeType: `image/${format?.[1] ?? 'png'}` });
}
