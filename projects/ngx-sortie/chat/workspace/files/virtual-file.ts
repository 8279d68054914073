import type { State } from 'ngx-sortie';
import { extensionOf, nameOf } from './paths';

const IMAGE_TYPES = new Map([
  ['png', 'image/png'],
  ['jpg', 'image/jpeg'],
  ['jpeg', 'image/jpeg'],
  ['gif', 'image/gif'],
  ['webp', 'image/webp'],
  ['avif', 'image/avif'],
  // As an image, an SVG runs no script and loads nothing.
  ['svg', 'image/svg+xml'],
]);

/** A file in a Deep Agent's state. */
export interface VirtualFile {
  /** Where the agent keeps it. */
  readonly path: string;
  /** The last part of its path. */
  readonly name: string;
  /** Whether `content` is text or bytes. */
  readonly encoding: 'utf-8' | 'base64';
  /** What it holds. */
  readonly content: string;
}

interface StoredFile {
  /** Text, base64, lines (older servers), or a byte array as JSON writes it. */
  readonly content?: unknown;
  readonly encoding?: unknown;
}

/** Reads `state.files` as either server writes it, sorted by path. Deleted files are left out. */
export function readFiles(files: State[string]): VirtualFile[] {
  if (typeof files !== 'object' || files === null || Array.isArray(files)) return [];
  return Object.entries(files)
    .flatMap(([path, stored]: [string, StoredFile | string | null]) => {
      const body = readBody(typeof stored === 'string' ? { content: stored } : (stored ?? {}));
      return body ? [{ path, name: nameOf(path), ...body }] : [];
    })
    .sort((a, b) => a.path.localeCompare(b.path));
}

/** A `data:` URL of a file that is a picture. */
export function imageUrlOf({ name, encoding, content }: VirtualFile): string | undefined {
  const type = IMAGE_TYPES.get(extensionOf(name));
  if (!type) return undefined;
  const isMarkup = type === 'image/svg+xml' && content.includes('<');
  if (!isMarkup) return encoding === 'base64' ? `data:${type};base64,${content}` : undefined;
  // Models leave out the namespace, which a page does not need and an image does.
  const svg = content.includes('xmlns=')
    ? content
    : content.replace('<svg', '<svg xmlns="http://www.w3.org/2000/svg"');
  return `data:${type};charset=utf-8,${encodeURIComponent(svg.replace(/\p{Cs}/gu, ''))}`;
}

/** The file's bytes, or its text if it has no other form. */
export function bodyOf({ encoding, content }: VirtualFile): string | Uint8Array<ArrayBuffer> {
  if (encoding === 'utf-8') return content;
  try {
    return Uint8Array.from(atob(content), (character) => character.charCodeAt(0));
  } catch {
    // A model can write plain text under a name that the server takes for binary.
    return content;
  }
}

function readBody({
  content,
  encoding,
}: StoredFile): Pick<VirtualFile, 'encoding' | 'content'> | undefined {
  if (typeof content === 'string') {
    return { content, encoding: encoding === 'base64' ? 'base64' : 'utf-8' };
  }
  if (typeof content !== 'object' || content === null) return undefined;
  const items: unknown[] = Object.values(content);
  if (items.every((item) => typeof item === 'string')) {
    return { content: items.join('\n'), encoding: 'utf-8' };
  }
  if (!items.every((item) => typeof item === 'number')) return undefined;
  const bytes = items.map((byte) => String.fromCharCode(byte & 0xff));
  return { content: btoa(bytes.join('')), encoding: 'base64' };
}
