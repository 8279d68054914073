import { signal } from '@angular/core';
import type { Media } from 'ngx-sortie';
import type { ChatStrings } from '../strings/strings';

/** A kind of file that can be attached. */
export type FileKind = 'image' | 'pdf' | 'text';

/** What can be attached to one message. */
export interface AttachmentLimits {
  /** Default: all three. */
  readonly kinds: readonly FileKind[];
  /** Default: 10. */
  readonly maxFiles: number;
  /** For each file. Default: 5 MB. */
  readonly maxBytes: number;
}

export const DEFAULT_LIMITS: AttachmentLimits = {
  kinds: ['image', 'pdf', 'text'],
  maxFiles: 10,
  maxBytes: 5 * 2 ** 20,
};

/** Text goes by extension too: systems give these no type, or a wrong one such as Excel's for CSV. */
const TEXT_EXTENSIONS =
  'txt md markdown csv tsv json jsonl ndjson xml yaml yml toml ini log html css js jsx ts tsx py java go rs c h cpp cs rb sh sql';

/** The types and extensions of each kind, as a file picker's `accept` lists them. */
export function acceptedBy(kind: FileKind): string[] {
  if (kind === 'image') return ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];
  if (kind === 'pdf') return ['application/pdf'];
  return ['text/*', ...TEXT_EXTENSIONS.split(' ').map((extension) => `.${extension}`)];
}

function isOfKind({ name, type }: File, kind: FileKind): boolean {
  const keys = [type, type.replace(/\/.*/, '/*'), name.toLowerCase().replace(/^.*\./, '.')];
  return acceptedBy(kind).some((accepted) => keys.includes(accepted));
}

function read(blob: Blob, method: 'readAsText' | 'readAsDataURL'): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader[method](blob);
  });
}

/** The files that will go with the next message. */
export class Attachments {
  readonly files = signal<readonly Media[]>([]);
  /** Why files of the last batch were left out. */
  readonly problems = signal<readonly string[]>([]);
  /** Settles when every file that was added has been read. */
  reading: Promise<void> | undefined;

  constructor(private readonly strings: ChatStrings) {}

  add(files: readonly File[], limits: AttachmentLimits): Promise<void> {
    const reading = Promise.resolve(this.reading).then(async () => {
      const problems: string[] = [];
      for (const file of files) {
        const result = await this.accept(file, limits).catch(() =>
          this.strings.unreadableFile(file.name),
        );
        if (typeof result === 'string') problems.push(result);
        else this.files.update((all) => [...all, result]);
      }
      this.problems.set(problems);
      if (this.reading === reading) this.reading = undefined;
    });
    return (this.reading = reading);
  }

  remove(file: Media): void {
    this.files.update((all) => all.filter((each) => each !== file));
    this.problems.set([]);
  }

  reset(files: readonly Media[] = []): void {
    this.files.set(files);
    this.problems.set([]);
  }

  /** The file as media, or the reason why it cannot be attached. */
  private async accept(file: File, limits: AttachmentLimits): Promise<Media | string> {
    const { strings } = this;
    const { name, size, type } = file;
    const wrongType = strings.wrongFileType(
      name,
      limits.kinds.map((each) => strings.fileKinds[each]),
    );
    const kind = limits.kinds.find((each) => isOfKind(file, each));
    // A file that has no type, such as a Dockerfile, is text if it reads as text.
    if (!kind && (type || !limits.kinds.includes('text'))) return wrongType;
    if (size > limits.maxBytes) return strings.fileTooLarge(name, limits.maxBytes);
    if (size === 0) return strings.emptyFile(name);
    if (this.files().length >= limits.maxFiles) return strings.tooManyFiles(name, limits.maxFiles);
    if (kind && kind !== 'text') {
      return { name, mimeType: type, url: await read(file, 'readAsDataURL') };
    }

    // The reader takes UTF-8, and UTF-16 by its byte order mark. Anything else would arrive garbled.
    const text = await read(file, 'readAsText');
    if (text.includes('\uFFFD') || text.includes('\0')) {
      return kind ? strings.notUnicode(name) : wrongType;
    }
    const utf8 = new Blob([text], { type: 'text/plain' });
    return { name, mimeType: utf8.type, url: await read(utf8, 'readAsDataURL') };
  }
}
