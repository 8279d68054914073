import { toAgentError } from 'ngx-sortie';
import type { ThreadStore } from '../options';
import type { Changes } from './records';

/** Writes to a store in order. What it refuses is held in memory, and goes with the next write. */
export class BufferedStore {
  /** By thread, so that one that is too large does not keep the others from being saved. */
  private readonly unsaved = new Map<string, Changes>();
  private readonly failures = new Map<string, string>();
  private writing: Promise<void> = Promise.resolve();

  constructor(
    private readonly store: ThreadStore,
    /** Nothing is written once this is aborted. */
    private readonly erased: AbortSignal,
  ) {}

  /** The records whose keys begin with this, as they will be once everything is saved. */
  async read(prefix: string): Promise<Record<string, string>> {
    await this.writing;
    const stored = await this.store.read(prefix);
    const all: Changes = Object.assign({}, stored, ...this.unsaved.values());
    return Object.fromEntries(
      Object.entries(all).flatMap(([key, value]) =>
        value !== null && key.startsWith(prefix) ? [[key, value]] : [],
      ),
    );
  }

  /** Writes a thread's records. Never rejects: see `failureOf`. */
  write(threadId: string, changes: Changes): Promise<void> {
    this.unsaved.set(threadId, { ...this.unsaved.get(threadId), ...changes });
    return (this.writing = this.writing.then(() => this.flush(threadId)));
  }

  /** Why part of a thread is not in the store, if any is not. */
  failureOf(threadId: string): string | undefined {
    return this.failures.get(threadId);
  }

  private async flush(threadId: string): Promise<void> {
    const changes = this.unsaved.get(threadId);
    if (!changes || this.erased.aborted) return;
    try {
      await this.store.write(changes);
      this.failures.delete(threadId);
      if (this.unsaved.get(threadId) === changes) this.unsaved.delete(threadId);
    } catch (error) {
      this.failures.set(threadId, toAgentError(error).message);
    }
  }
}
