import type { Media } from 'ngx-sortie';
import type { WireBlock } from '../wire/messages';

const FILE_TYPES = /^(image|image_url|file|document|audio|video|media|inlineData)$/;

/** The image or file that a block holds, if it holds one. */
export function mediaIn(block: WireBlock): Media | undefined {
  if (block.type === 'image_generation_call' && typeof block.result === 'string') {
    const mimeType = `image/${block.output_format ?? 'png'}`;
    return { mimeType, url: `data:${mimeType};base64,${block.result}` };
  }
  if (!FILE_TYPES.test(block.type)) return undefined;
  const link = typeof block.image_url === 'string' ? block.image_url : block.image_url?.url;
  const remote = link ?? block.url ?? block.source?.url;
  const data = block.base64 ?? block.data ?? block.source?.data ?? block.inlineData?.data;
  const mimeType =
    block.mime_type ??
    block.mimeType ??
    block.source?.media_type ??
    block.inlineData?.mimeType ??
    /^data:([^;,]+)/.exec(remote ?? '')?.[1] ??
    (block.type.startsWith('image') ? 'image/*' : 'application/octet-stream');
  const url = remote ?? (data && `data:${mimeType};base64,${data}`);
  return url ? { mimeType, url, name: block.filename ?? block.metadata?.filename } : undefined;
}
