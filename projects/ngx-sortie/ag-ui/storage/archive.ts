import {
  TransportError,
  type ThreadDirectory,
  type ThreadPage,
  type ThreadSummary,
} from 'ngx-sortie';
import type { BufferedStore } from './buffered-store';
import type { StoredHeader, StoredTurn } from './format';
import type { Migration } from './migration';
import {
  bodyPrefix,
  decode,
  headerKey,
  headerRecord,
  HEADERS,
  toTurns,
  type Changes,
} from './records';

const PAGE_SIZE = 30;

/** The threads of one owner. */
export class Archive implements ThreadDirectory {
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly store: BufferedStore,
    private readonly migration: Migration,
  ) {}

  /** Why part of a thread is not in the store, if any is not. */
  failureOf(threadId: string): string | undefined {
    return this.store.failureOf(threadId);
  }

  /** A thread's header, and its turns from the oldest on. An unknown thread has neither. */
  open(id: string): Promise<{ header: StoredHeader | undefined; turns: StoredTurn[] }> {
    return this.enqueue(async () => {
      await this.migration.moveUnowned(id);
      const header = await this.readHeader(id);
      return { header, turns: toTurns(await this.store.read(bodyPrefix(id))) };
    });
  }

  /** A thread's header, after every save that was asked for before. */
  header(id: string): Promise<StoredHeader | undefined> {
    return this.enqueue(() => this.readHeader(id));
  }

  /** Writes the records that `change` makes of a thread's present header. Never rejects. */
  update(
    id: string,
    lastKnown: () => StoredHeader | undefined,
    change: (header: StoredHeader | undefined) => Changes,
  ): Promise<void> {
    return this.enqueue(async () => {
      // A store that cannot be read now must not cost what is being written.
      const header = await this.readHeader(id).catch(lastKnown);
      await this.store.write(id, change(header));
    });
  }

  async list({ query = '', cursor = '0', limit = PAGE_SIZE } = {}): Promise<ThreadPage> {
    const threads = Object.entries(await this.enqueue(() => this.store.read(HEADERS)))
      .map(([key, json]) => toSummary(decodeURIComponent(key.slice(HEADERS.length, -1)), json))
      .filter(({ title }) => title.toLowerCase().includes(query.toLowerCase()))
      .sort((a, b) => b.updatedAt - a.updatedAt);
    const end = Number(cursor) + limit;
    return {
      threads: threads.slice(Number(cursor), end),
      next: end < threads.length ? String(end) : undefined,
    };
  }

  rename(id: string, title: string): Promise<void> {
    return this.enqueue(async () => {
      const header = await this.readHeader(id);
      if (!header) throw new TransportError('This conversation has been deleted.', 'deleted');
      await this.writeOrThrow(id, headerRecord({ ...header, title }), 'The title is not saved.');
    });
  }

  delete(id: string): Promise<void> {
    return this.enqueue(async () => {
      const keys = [headerKey(id), ...Object.keys(await this.store.read(bodyPrefix(id)))];
      await this.migration.remove(id);
      const changes = Object.fromEntries(keys.map((key) => [key, null]));
      await this.writeOrThrow(id, changes, 'The conversation is not deleted.');
    });
  }

  /** One task at a time, so that none writes a header that another has changed since it read it. */
  private enqueue<T>(task: () => Promise<T>): Promise<T> {
    const result = this.queue.then(() => this.migration.moveOwned()).then(task);
    this.queue = result.catch(() => undefined);
    return result;
  }

  private async readHeader(id: string): Promise<StoredHeader | undefined> {
    const json = (await this.store.read(headerKey(id)))[headerKey(id)];
    return json === undefined ? undefined : decode<StoredHeader>(json);
  }

  private async writeOrThrow(id: string, changes: Changes, problem: string): Promise<void> {
    await this.store.write(id, changes);
    const failure = this.store.failureOf(id);
    if (failure) throw new TransportError(`${problem} ${failure}`, 'storage');
  }
}

/** A thread that cannot be read is listed too, so that it can be deleted. */
function toSummary(id: string, json: string): ThreadSummary {
  try {
    const { title = '', updatedAt = 0 } = decode<StoredHeader>(json) ?? {};
    return { id, title, updatedAt };
  } catch {
    return { id, title: '', updatedAt: 0 };
  }
}
