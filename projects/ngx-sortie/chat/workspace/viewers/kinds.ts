import { extensionOf } from '../files/paths';
import type { VirtualFile } from '../files/virtual-file';

/** What a file is shown as. Any text that is none of the others is `code`. */
export type FileKind = 'markdown' | 'table' | 'page' | 'picture' | 'binary' | 'code';

/** Tells a file's kind from its name and encoding. */
export function kindOf({ path, encoding }: VirtualFile): FileKind {
  const extension = extensionOf(path);
  if (extension === 'svg') return 'picture';
  if (encoding === 'base64') {
    return /^(png|jpe?g|gif|webp|avif)$/.test(extension) ? 'picture' : 'binary';
  }
  if (/^(md|markdown)$/.test(extension)) return 'markdown';
  if (/^[ct]sv$/.test(extension)) return 'table';
  return /^html?$/.test(extension) ? 'page' : 'code';
}
