import type { ThreadStore } from '../options';
import type { StoredHeader, StoredRun, StoredTurn } from './format';
import { decode, headerRecord, turnChanges, type Changes } from './records';
import { inWebStorage } from './thread-store';

type OldRun = Omit<StoredRun, 'index' | 'threadId'>;
type OldTurn = Omit<StoredTurn, 'depth' | 'runs'> & { readonly runs: readonly OldRun[] };

const HEADERS = 'thread/';

/** The threads that format 1 kept under one name, in `localStorage` or the app's own `Storage`. */
export class Version1Threads {
  private readonly store: ThreadStore | undefined;

  constructor(name: string, storage: Storage | undefined) {
    const source = storage ?? findLocalStorage();
    this.store = source && inWebStorage(source, `ngx-sortie:${encodeURIComponent(name)}/`);
  }

  /** The ids of the threads that have any turn. */
  async ids(): Promise<string[]> {
    const keys = Object.keys((await this.store?.read('turn/')) ?? {});
    return [...new Set(keys.map((key) => decodeURIComponent(key.split('/')[1] ?? '')))];
  }

  /** A thread as records of the current format. There are none if it does not exist. */
  async convert(id: string): Promise<Changes> {
    const { [HEADERS + id]: headerJson = '', ...records } = await this.recordsOf(id);
    const old = Object.values(records)
      .flatMap((json) => decode<OldTurn>(json, 1) ?? [])
      .sort((a, b) => a.createdAt - b.createdAt);
    const last = old.at(-1);
    if (!last) return {};

    const depths = new Map<string | null, number>([[null, -1]]);
    const turns = old.map((turn, position): StoredTurn => {
      const depth = (depths.get(turn.parentId) ?? position) + 1;
      depths.set(turn.id, depth);
      // All branches shared one thread on the server.
      const runs = turn.runs.map((run, index) => ({ ...run, index, threadId: id }));
      return { ...turn, depth, runs };
    });
    const header = decode<Omit<StoredHeader, 'revision'>>(headerJson, 1);
    return Object.assign(
      headerRecord({
        id,
        title: '',
        updatedAt: last.createdAt,
        headId: last.id,
        ...header,
        revision: id,
      }),
      ...turns.map((turn) => turnChanges(id, undefined, turn)),
    );
  }

  /** Deletes a thread's records. */
  async remove(id: string): Promise<void> {
    const keys = Object.keys(await this.recordsOf(id));
    await this.store?.write(Object.fromEntries(keys.map((key) => [key, null])));
  }

  private async recordsOf(id: string): Promise<Record<string, string>> {
    const turns = await this.store?.read(`turn/${encodeURIComponent(id)}/`);
    const header = (await this.store?.read(HEADERS + id))?.[HEADERS + id];
    return { ...turns, ...(header !== undefined && { [HEADERS + id]: header }) };
  }
}

/** Where site data is blocked, even naming `localStorage` throws. */
function findLocalStorage(): Storage | undefined {
  try {
    return globalThis.localStorage;
  } catch {
    return undefined;
  }
}
