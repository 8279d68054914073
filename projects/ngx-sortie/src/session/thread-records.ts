import { signal } from '@angular/core';
import type { StoredWork } from './stored';

/**
 * What the user has in one thread and the server does not, by name: outbox entries, drafts and
 * Stops. It is read from memory, and written through to the browser store where there is one.
 */
export class ThreadRecords {
  private readonly values = signal<ReadonlyMap<string, unknown>>(new Map());
  private stored: StoredWork | undefined;
  private isErased = false;

  get<T>(name: string): T | undefined {
    return this.values().get(name) as T | undefined;
  }

  /** The records whose names begin with this. */
  all<T>(prefix: string): [name: string, value: T][] {
    return [...this.values()].filter(([name]) => name.startsWith(prefix)) as [string, T][];
  }

  /** `undefined` deletes the record. */
  set(name: string, value: unknown): void {
    this.setAll([[name, value]]);
  }

  setAll(changes: Iterable<readonly [string, unknown]>): void {
    const values = new Map(this.values());
    const changed = new Map([...changes].filter(([name, value]) => value !== values.get(name)));
    if (changed.size === 0) return;
    for (const [name, value] of changed) {
      if (value === undefined) values.delete(name);
      else values.set(name, value);
    }
    this.values.set(values);
    this.stored?.write(changed);
  }

  /** Adds what was stored. What the user has done in the meantime counts over it. */
  connect(stored: StoredWork, loaded: ReadonlyMap<string, unknown>): void {
    if (this.isErased) return stored.release();
    const newer = this.values();
    this.stored = stored;
    this.values.set(new Map([...loaded, ...newer]));
    if (newer.size > 0) stored.write(newer);
  }

  /** The new chat has become this thread. */
  moveTo(threadId: string): void {
    this.stored?.moveTo(threadId, this.values());
  }

  /** Lets the next page that opens the thread take the stored records over. */
  release(): void {
    this.stored?.release();
  }

  /** Stops writing to the store, because these records are being erased from it. */
  disconnect(): void {
    this.release();
    this.stored = undefined;
    this.isErased = true;
  }
}
