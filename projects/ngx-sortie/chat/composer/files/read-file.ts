import type { Media } from 'ngx-sortie';
import type { ChatStrings } from '../../strings/strings';
import type { AttachmentOptions } from '../attachment-options';
import { bytesOf, dataUrlOf, textOf } from './blobs';
import { fitImage, SENDABLE_IMAGES } from './fit-image';
import type { Identity } from './identify';

/** A larger image is refused without being decoded. */
const MAX_SCALED_BYTES = 50 * 2 ** 20;

/** Types and names of files that are meant to be text, whatever their bytes turn out to be. */
const NAMED_AS_TEXT = /^text\/|^message\/|json|[/+]xml |\.(txt|md|[ct]sv|log|ini|sql|ya?ml)$/i;

/** A file as media that a model can read, or the reason why it cannot be attached. */
export async function readFile(
  file: File,
  { kind, mimeType }: Identity,
  options: Required<AttachmentOptions>,
  strings: ChatStrings,
): Promise<Media | string> {
  const { name, size } = file;
  const { kinds, maxBytes, handlers } = options;
  const wrongType = (): string =>
    strings.wrongFileType(name, [
      ...kinds.map((each) => strings.fileKinds[each]),
      ...handlers.flatMap(({ accept = [], minBytes }) => (minBytes ? [] : accept)),
    ]);
  const toMedia = async (blob: Blob): Promise<Media> => {
    return { name, mimeType: blob.type, url: await dataUrlOf(blob) };
  };

  if (size === 0) return strings.emptyFile(name);
  if (!kind || !kinds.includes(kind)) {
    const isMeantAsText = !mimeType && NAMED_AS_TEXT.test(`${file.type} ${name}`);
    return isMeantAsText && kinds.includes('text') ? strings.notUnicode(name) : wrongType();
  }
  const limit = kind === 'image' ? Math.max(maxBytes, MAX_SCALED_BYTES) : maxBytes;
  if (size > limit) return strings.fileTooLarge(name, limit);

  if (kind === 'text') {
    const text = textOf(await bytesOf(file));
    if (text === undefined) return strings.notUnicode(name);
    return text ? toMedia(new Blob([text], { type: 'text/plain' })) : strings.emptyFile(name);
  }
  const typed = file.slice(0, size, mimeType);
  if (kind === 'pdf') return toMedia(typed);
  try {
    const image = await fitImage(typed, options);
    return image ? await toMedia(image) : strings.fileTooLarge(name, maxBytes);
  } catch {
    return SENDABLE_IMAGES.includes(typed.type) ? strings.unreadableFile(name) : wrongType();
  }
}
