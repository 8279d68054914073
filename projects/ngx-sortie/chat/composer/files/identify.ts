import { fileTypeFromBuffer } from 'file-type/core';
import type { FileKind } from '../attachment-options';
import { bytesOf, textOf } from './blobs';

/** Enough to tell an Office file from any other zip archive. */
const HEAD_BYTES = 256 * 1024;

/** What a file's bytes say that it is. Either field is missing if they do not say. */
export interface Identity {
  readonly kind?: FileKind;
  readonly mimeType?: string;
}

/** Reads only the start of a file, so that a huge one is refused as quickly as a small one. */
export async function identify(file: Blob): Promise<Identity> {
  const head = await bytesOf(file.slice(0, HEAD_BYTES));
  // An archive that is cut off in mid-entry can make the detector throw.
  const mimeType = (await fileTypeFromBuffer(head).catch(() => undefined))?.mime;
  if (mimeType === 'application/pdf') return { kind: 'pdf', mimeType };
  // Some signatures are plain letters: a table that starts with "BMI" is no bitmap.
  if (textOf(head, { isCut: file.size > HEAD_BYTES }) !== undefined) {
    const isMisnamed = /^$|^image\/(?!svg)|^(audio|video)\/|\/pdf$/.test(file.type);
    return { kind: 'text', mimeType: isMisnamed ? 'text/plain' : file.type };
  }
  if (mimeType === 'image/apng') return { kind: 'image', mimeType: 'image/png' };
  return { kind: mimeType?.startsWith('image/') ? 'image' : undefined, mimeType };
}
