import { v4 as uuid } from 'uuid';
import type { BrowserStore } from '../../storage/browser-store';
import type { Release } from '../../storage/locks';
import { tabId } from '../../storage/tab-session';
import { readable, toRecord, type Versioned } from './format';
import { workPrefix } from './keys';

/** How long the page that this one replaced may take to let go of its records, in milliseconds. */
const RELOAD_WAIT = 500;

/**
 * One thread's unsent work in the browser store. Each record belongs to a writer, who holds a lock
 * for as long as the thread is open, so no tab can send or erase what another is working on.
 * Opening a thread takes over the writers that are gone.
 */
export class StoredWork {
  private readonly writer = `${tabId()}.${uuid()}`;
  /** The writer of each record, by name. */
  private readonly writers = new Map<string, string>();
  private readonly locks: Release[] = [];

  constructor(
    private readonly store: BrowserStore,
    private threadId: string | null,
  ) {}

  /** Takes over the records that no open page is using. */
  async load(): Promise<Map<string, unknown>> {
    const prefix = workPrefix(this.threadId);
    const [keys] = await Promise.all([this.store.keys(prefix), this.lock(this.writer)]);
    const others = [...new Set(keys.map((key) => key.slice(prefix.length).split('/')[0] ?? ''))];
    const values = new Map<string, unknown>();
    // Where two writers have a draft, this tab's comes first. The other waits for the next opening.
    for (const writer of others.sort((a, b) => Number(isThisTab(b)) - Number(isThisTab(a)))) {
      if (!(await this.lock(writer))) continue;
      const start = `${prefix}${writer}/`;
      for (const [key, value] of readable(await this.store.entries<Versioned>(start))) {
        const name = key.slice(start.length);
        if (values.has(name)) continue;
        values.set(name, value);
        this.writers.set(name, writer);
      }
    }
    return values;
  }

  /** Writes records, and deletes those that are `undefined`. */
  write(changes: ReadonlyMap<string, unknown>): void {
    void this.store.write(this.toRecords(changes));
  }

  /** Moves these records to the thread that a new chat has become. */
  moveTo(threadId: string, values: ReadonlyMap<string, unknown>): void {
    const removals = this.toRecords(new Map([...values.keys()].map((name) => [name, undefined])));
    this.threadId = threadId;
    this.writers.clear();
    void this.store.write({ ...removals, ...this.toRecords(values) });
  }

  /** Lets another page take the records over. */
  release(): void {
    for (const release of this.locks.splice(0)) release();
  }

  private toRecords(changes: ReadonlyMap<string, unknown>): Record<string, unknown> {
    const keyOf = (name: string): string =>
      `${workPrefix(this.threadId)}${this.writers.get(name) ?? this.writer}/${name}`;
    return Object.fromEntries([...changes].map(([name, value]) => [keyOf(name), toRecord(value)]));
  }

  private async lock(writer: string): Promise<boolean> {
    const release = await this.store.lock(
      workPrefix(null) + writer,
      isThisTab(writer) ? { signal: AbortSignal.timeout(RELOAD_WAIT) } : { ifAvailable: true },
    );
    if (release) this.locks.push(release);
    return release !== undefined;
  }
}

function isThisTab(writer: string): boolean {
  return writer.startsWith(tabId());
}
