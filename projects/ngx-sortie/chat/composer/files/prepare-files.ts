import type { Media } from 'ngx-sortie';
import type { ChatStrings } from '../../strings/strings';
import type { AttachmentOptions } from '../attachment-options';
import type { PendingFile } from '../attachments';
import { identify } from './identify';
import { readFile } from './read-file';
import { runHandler, takes } from './run-handler';

/** The message that files are prepared for. */
export interface FileSink {
  /** How many files it has. */
  count(): number;
  /** Takes a file that is ready, or the reason why it is left out. */
  finish(pending: PendingFile, result: Media | string): void;
}

/**
 * Reads files one at a time, which keeps their order and one photo in memory. Handlers run side by
 * side, so that a slow upload holds up no other file.
 */
export async function prepareFiles(
  files: readonly PendingFile[],
  options: Required<AttachmentOptions>,
  strings: ChatStrings,
  sink: FileSink,
): Promise<void> {
  const handling = new Map<PendingFile, Promise<void>>();
  const isFull = (): boolean => sink.count() + handling.size >= options.maxFiles;

  for (const pending of files) {
    const { file, controller } = pending;
    const tooMany = strings.tooManyFiles(file.name, options.maxFiles);
    // Files that were added separately can have filled the message in the meantime.
    const finish = (result: Media | string): void => {
      handling.delete(pending);
      sink.finish(pending, typeof result !== 'string' && isFull() ? tooMany : result);
    };
    if (isFull()) {
      finish(tooMany);
      continue;
    }
    try {
      const identity = await identify(file);
      if (controller.signal.aborted) continue;
      const handler = options.handlers.find((each) => takes(each, file, identity.mimeType));
      if (handler) {
        const result = runHandler(handler, pending, identity, options, strings);
        handling.set(pending, result.then(finish));
      } else finish(await readFile(file, identity, options, strings));
    } catch {
      finish(strings.unreadableFile(file.name));
    }
  }
  await Promise.all(handling.values());
}
