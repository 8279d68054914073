import { TransportError } from 'ngx-sortie';
import { v4 as uuid } from 'uuid';
import type { Archive } from './archive';
import type { StoredHeader, StoredTurn } from './format';
import { headerKey, headerRecord, type Changes } from './records';

const MAX_TITLE_LENGTH = 80;

/** One connection's reads and writes of a thread. It notices what others do to the thread. */
export class ThreadSaver {
  /** The header as this connection last read or wrote it. */
  private header: StoredHeader | undefined;
  private saving: Promise<void> = Promise.resolve();

  constructor(
    private readonly id: string,
    private readonly archive: Archive,
  ) {}

  /** Resolves when every save so far has been tried. */
  get saved(): Promise<void> {
    return this.saving;
  }

  /** Why part of the thread is not in the store, if any is not. */
  get failure(): string | undefined {
    return this.archive.failureOf(this.id);
  }

  /** Reads the thread. Throws if it has been deleted since it was last read. */
  async read(): Promise<{ turns: StoredTurn[]; headId: string | undefined }> {
    const { header, turns } = await this.archive.open(this.id);
    this.assertExists(header);
    this.header = header;
    return { turns, headId: header?.headId };
  }

  /** Whether another connection has started or ended a run. Throws if it has deleted the thread. */
  async hasChanged(): Promise<boolean> {
    const header = await this.archive.header(this.id);
    this.assertExists(header);
    return header?.revision !== this.header?.revision;
  }

  /** Writes records, and nothing that other tabs need to hear of. */
  saveProgress(changes: Changes): void {
    this.update(() => changes);
  }

  /** Notes which branch is shown. */
  saveHead(head: StoredTurn): void {
    this.update((header) => (header ? headerRecord({ ...header, headId: head.id }) : {}));
  }

  /** Writes records as a new revision that shows this path. A thread goes with its only turn. */
  saveRevision(changes: Changes, path: readonly StoredTurn[]): void {
    const { id } = this;
    this.update((header) => {
      const [first, head] = [path[0], path.at(-1)];
      const title = header?.title ?? (first ? titleOf(first) : '');
      this.header = head && { id, title, updatedAt: Date.now(), headId: head.id, revision: uuid() };
      return {
        ...(this.header ? headerRecord(this.header) : { [headerKey(id)]: null }),
        ...changes,
      };
    });
  }

  private update(change: (header: StoredHeader | undefined) => Changes): void {
    this.saving = this.archive.update(
      this.id,
      () => this.header,
      // A run that is still being read must not bring a deleted thread back.
      (header) => (this.isGone(header) ? {} : change(header)),
    );
  }

  private isGone(header: StoredHeader | undefined): boolean {
    return this.header !== undefined && header === undefined;
  }

  private assertExists(header: StoredHeader | undefined): void {
    if (this.isGone(header)) {
      throw new TransportError('This conversation has been deleted.', 'deleted');
    }
  }
}

function titleOf({ messages }: StoredTurn): string {
  const names = messages
    .flatMap(({ parts }) => parts)
    .map((part) => (part.type === 'text' ? part.text : part.type === 'media' && part.name) || '');
  const title = names.find((name) => name.trim())?.slice(0, 4 * MAX_TITLE_LENGTH) ?? '';
  return [...title.trim().replace(/\s+/g, ' ')].slice(0, MAX_TITLE_LENGTH).join('');
}
