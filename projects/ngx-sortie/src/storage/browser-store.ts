import { filter, map, type Observable } from 'rxjs';
import { v4 as uuid } from 'uuid';
import { broadcast, broadcasts } from './broadcast';
import { takeLock, type LockRequest, type Release } from './locks';
import { records } from './records';
import { openTabSession, tabPrefix } from './tab-session';

function prefixOf(owner: string | null): string {
  return owner === null ? tabPrefix() : `owner/${encodeURIComponent(owner)}/`;
}

/**
 * What the browser holds for one backend and one owner. With no owner, the records belong to this
 * tab's session. They are in IndexedDB, or in memory if that is blocked or full.
 */
export class BrowserStore {
  /** Emits when `eraseOwner` erases these records, in this tab or another. */
  readonly erased$: Observable<unknown>;

  private readonly prefix: string;
  /** Locks and messages reach every tab with this backend and owner, even if there is no owner. */
  private readonly scope: string;
  private readonly id = uuid();

  constructor(
    /** The `id` of the transport. */
    readonly backendId: string,
    /** Whose records these are. */
    readonly owner: string | null = null,
  ) {
    this.prefix = `${prefixOf(owner)}${encodeURIComponent(backendId)}/`;
    this.scope = `ngx-sortie/${JSON.stringify([owner, backendId])}/`;
    this.erased$ = broadcasts(`erased/${prefixOf(owner)}`);
  }

  /** One record, if it exists. */
  async get<T>(key: string): Promise<T | undefined> {
    return (await records.get(this.prefix + key)) as T | undefined;
  }

  /** The keys that begin with this, in order. */
  async keys(prefix: string): Promise<string[]> {
    const keys = await records.keys(this.prefix + prefix);
    return keys.map((key) => key.slice(this.prefix.length));
  }

  /** The records whose keys begin with this, in the order of their keys. */
  async entries<T>(prefix: string): Promise<[key: string, value: T][]> {
    const entries = await records.entries(this.prefix + prefix);
    return entries.map(([key, value]) => [key.slice(this.prefix.length), value as T]);
  }

  /**
   * Writes records in one transaction, and deletes those that are `undefined`. Later reads see them
   * at once. Never rejects: it resolves to `false` if they could only be kept in memory.
   */
  write(changes: Readonly<Record<string, unknown>>): Promise<boolean> {
    if (this.owner === null) openTabSession();
    return records.write(Object.entries(changes).map(([key, value]) => [this.prefix + key, value]));
  }

  /** Deletes the records whose keys begin with this. */
  clear(prefix: string): Promise<void> {
    return records.clear(this.prefix + prefix);
  }

  /** Whether the browser took every record whose key begins with this. */
  isSaved(prefix: string): boolean {
    return records.isSaved(this.prefix + prefix);
  }

  /** Takes a lock that tabs share. Resolves to what releases it, or to `undefined` if it gave up. */
  lock(name: string, request?: LockRequest): Promise<Release | undefined> {
    return takeLock(this.scope + name, request);
  }

  /** Tells the other stores of this backend and owner, in every tab. */
  post(topic: string, value?: unknown): void {
    broadcast({ topic: this.scope + topic, sender: this.id, value });
  }

  /** What other stores post on a topic. */
  listen<T>(topic: string): Observable<T> {
    return broadcasts(this.scope + topic).pipe(
      filter(({ sender }) => sender !== this.id),
      map(({ value }) => value as T),
    );
  }
}

/**
 * Erases all that this browser holds for an owner, or for this tab's session if `null`. Agents that
 * are open for that owner, in any tab, start a new chat.
 */
export async function eraseOwner(owner: string | null): Promise<void> {
  const prefix = prefixOf(owner);
  // First, so that no agent writes back what it has in memory.
  broadcast({ topic: `erased/${prefix}` });
  await records.clear(prefix);
}
