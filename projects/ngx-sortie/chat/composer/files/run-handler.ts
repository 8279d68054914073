import type { Media } from 'ngx-sortie';
import type { ChatStrings } from '../../strings/strings';
import type { AttachmentOptions, FileHandler } from '../attachment-options';
import type { PendingFile } from '../attachments';
import { identify, type Identity } from './identify';
import { readFile } from './read-file';

const DEFAULT_MAX_BYTES = 100 * 2 ** 20;

/** Whether a handler is for this file, by its extension or by the type that its bytes have. */
export function takes({ accept, minBytes = 0 }: FileHandler, file: File, type = ''): boolean {
  const matches = (pattern: string): boolean => {
    if (pattern.startsWith('.')) return file.name.toLowerCase().endsWith(pattern);
    return pattern === '*/*' || pattern === type || pattern === type.replace(/\/.*/, '/*');
  };
  if (file.size === 0 || file.size < minBytes) return false;
  return !accept || accept.some((pattern) => matches(pattern.toLowerCase()));
}

/** What the app's handler makes of a file, or the reason why it cannot be attached. */
export async function runHandler(
  handler: FileHandler,
  { file, controller: { signal }, progress }: PendingFile,
  { mimeType: type = 'application/octet-stream' }: Identity,
  options: Required<AttachmentOptions>,
  strings: ChatStrings,
): Promise<Media | string> {
  const { name, lastModified } = file;
  const { maxBytes = DEFAULT_MAX_BYTES } = handler;
  if (file.size > maxBytes) return strings.fileTooLarge(name, maxBytes);
  const onProgress = (fraction: number): void =>
    progress.set(Number.isFinite(fraction) ? fraction : undefined);
  // A handler that ignores its signal must not keep the file's place in the message.
  const removed = new Promise<never>((_, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
  });
  try {
    const typed = new File([file], name, { type, lastModified });
    const result = await Promise.race([removed, handler.handle(typed, { signal, onProgress })]);
    if (typeof result === 'string' || result instanceof Blob) {
      const converted = new File([result], result instanceof File ? result.name : name);
      // Text is the app's own choice, even where users may not attach it themselves.
      const kinds = typeof result === 'string' ? (['text'] as const) : options.kinds;
      return await readFile(converted, await identify(converted), { ...options, kinds }, strings);
    }
    if (typeof result?.url !== 'string' || typeof result.mimeType !== 'string') {
      throw new TypeError('A file handler must return text, a Blob or { url, mimeType }.');
    }
    return { name: result.name ?? name, mimeType: result.mimeType, url: result.url };
  } catch (error) {
    const { message } = Object(error) as Partial<Error>;
    return strings.fileFailed(name, message ?? String(error));
  }
}
