import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-browser.js';

function read(blob: Blob, method: 'readAsArrayBuffer' | 'readAsDataURL'): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(reader.error);
    reader[method](blob);
  });
}

/** A blob's bytes. */
export async function bytesOf(blob: Blob): Promise<Uint8Array> {
  return new Uint8Array((await read(blob, 'readAsArrayBuffer')) as ArrayBuffer);
}

/** A blob as a `data:` URL. */
export async function dataUrlOf(blob: Blob): Promise<string> {
  return String(await read(blob, 'readAsDataURL'));
}

/** The text in these bytes, unless they hold something else or it would arrive garbled. */
export function textOf(bytes: Uint8Array, { isCut = false } = {}): string | undefined {
  try {
    const decoder = new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true });
    const text = decoder.decode(bytes, { stream: isCut });
    return text.includes('\0') ? undefined : text;
  } catch {
    return undefined;
  }
}
