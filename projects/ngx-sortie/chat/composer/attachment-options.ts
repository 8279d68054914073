import type { Media } from 'ngx-sortie';

/** A kind of file that can be attached. */
export type FileKind = 'image' | 'pdf' | 'text';

/** What can be attached to one message. */
export interface AttachmentLimits {
  /** Default: all three. */
  readonly kinds: readonly FileKind[];
  /** Default: 10. */
  readonly maxFiles: number;
  /** For each file. A larger image is scaled down to it. Default: 5 MB. */
  readonly maxBytes: number;
}

/** The limits on attachments, and how files are made to fit them. */
export interface AttachmentOptions extends Partial<AttachmentLimits> {
  /** An image that is wider or taller, in pixels, is scaled down. Default: 2048. */
  readonly maxImageSide?: number;
  /** The app's own ways to upload or convert files. The first that takes a file gets it. */
  readonly handlers?: readonly FileHandler[];
}

/** Uploads or converts files for the chat. */
export interface FileHandler {
  /** Extensions and types, such as `.docx`, `application/pdf` or `video/*`. Default: every file. */
  readonly accept?: readonly string[];
  /** Smaller files are left to the next handler, or to the chat. Default: 0. */
  readonly minBytes?: number;
  /** Larger files are refused. Default: 100 MB. */
  readonly maxBytes?: number;
  /**
   * Returns `Media`, which is attached as it is, or text or a `Blob`, which is attached as if the
   * user had chosen it. The user sees the message of an error that it throws.
   */
  handle(file: File, task: FileTask): Promise<Media | Blob | string>;
}

/** What a handler gets along with its file. */
export interface FileTask {
  /** Aborts when the user removes the file. */
  readonly signal: AbortSignal;
  /** Shows how much is done, from 0 to 1. */
  readonly onProgress: (fraction: number) => void;
}

export const DEFAULT_OPTIONS: Required<AttachmentOptions> = {
  kinds: ['image', 'pdf', 'text'],
  maxFiles: 10,
  maxBytes: 5 * 2 ** 20,
  maxImageSide: 2048,
  handlers: [],
};

/** A file picker's `accept`. Text can have any name, so then the picker offers every file. */
export function acceptOf({ kinds, handlers }: Required<AttachmentOptions>): string {
  if (kinds.includes('text') || handlers.some(({ accept }) => !accept)) return '';
  const own = kinds.map((kind) => (kind === 'pdf' ? 'application/pdf' : 'image/*'));
  return [...own, ...handlers.flatMap(({ accept }) => accept ?? [])].join();
}
