import type { StoredRun, StoredStream, StoredTurn } from '../storage/format';
import { streamRecord, turnChanges } from '../storage/records';
import type { ThreadSaver } from '../storage/thread-saver';

/** The turns of one thread, and which branch of them is shown. */
export class ThreadTree {
  private turns = new Map<string, StoredTurn>();
  private headId: string | undefined;
  private isRead = false;

  constructor(
    /** The thread's id in the page. */
    readonly id: string,
    /** Keeps it in the store. */
    readonly saver: ThreadSaver,
  ) {}

  /** The turns of the branch that is shown, oldest first. */
  get path(): StoredTurn[] {
    return this.pathTo(this.headId);
  }

  /** The last run of the branch that is shown. */
  get lastRun(): StoredRun | undefined {
    return this.get(this.headId)?.runs.at(-1);
  }

  /** The ids of turns that are versions of one another, oldest first. */
  get branches(): string[][] {
    const byParent = new Map<string | null, string[]>();
    for (const { id, parentId } of this.turns.values()) {
      byParent.set(parentId, [...(byParent.get(parentId) ?? []), id]);
    }
    return [...byParent.values()].filter((ids) => ids.length > 1);
  }

  /** The turns of every branch. */
  get all(): StoredTurn[] {
    return [...this.turns.values()];
  }

  /** Reads the thread from the store. */
  async read(): Promise<void> {
    const { turns, headId } = await this.saver.read();
    this.turns = new Map(withParents(turns).map((turn) => [turn.id, turn]));
    // Another tab may have gone on from the turn that it noted.
    const head = this.get(headId) ?? turns.at(-1);
    this.headId = head && this.latestUnder(head).id;
    this.isRead = true;
  }

  /** Whether the store holds a newer version. The first call reads the thread instead. */
  async isOutdated(): Promise<boolean> {
    if (this.isRead) return this.saver.hasChanged();
    await this.read();
    return false;
  }

  /** The turn with this id. */
  get(id: string | null | undefined): StoredTurn | undefined {
    return this.turns.get(id ?? '');
  }

  /** The turns that lead to this one, and itself. */
  pathTo(id: string | null | undefined): StoredTurn[] {
    const path = new Set<StoredTurn>();
    for (let turn = this.get(id); turn && !path.has(turn); turn = this.get(turn.parentId)) {
      path.add(turn);
    }
    return [...path].reverse();
  }

  /** Shows the newest branch that holds a turn. */
  choose(turn: StoredTurn): void {
    const head = this.latestUnder(turn);
    this.headId = head.id;
    this.saver.saveHead(head);
  }

  /** Adds or replaces a turn, and shows the branch that ends in it. Returns what takes it back. */
  put(turn: StoredTurn): () => void {
    const replaced = this.get(turn.id);
    const { headId } = this;
    this.replace(replaced, turn, turn.id);
    return () => this.replace(turn, replaced, headId);
  }

  /** Saves how far a stream has come. */
  saveProgress(turnId: string, stream: StoredStream): void {
    this.saver.saveProgress(streamRecord(this.id, turnId, stream));
  }

  /** Saves a run whose ending has changed, and lets other tabs know. */
  saveEnding(turnId: string, run: StoredStream): void {
    this.saver.saveRevision(streamRecord(this.id, turnId, run), this.path);
  }

  private replace(
    before: StoredTurn | undefined,
    after: StoredTurn | undefined,
    headId: string | undefined,
  ): void {
    if (after) this.turns.set(after.id, after);
    else if (before) this.turns.delete(before.id);
    this.headId = headId;
    this.saver.saveRevision(turnChanges(this.id, before, after), this.path);
  }

  /** The newest turn that descends from this one, or itself. */
  private latestUnder(turn: StoredTurn): StoredTurn {
    const family = new Set<string | null>([turn.id]);
    let latest = turn;
    for (const each of this.turns.values()) {
      if (!family.has(each.parentId)) continue;
      family.add(each.id);
      latest = each;
    }
    return latest;
  }
}

/** A turn whose parent is lost follows the latest turn that could have come before that parent. */
function withParents(turns: readonly StoredTurn[]): StoredTurn[] {
  const ids = new Set(turns.map(({ id }) => id));
  return turns.map((turn, index) => {
    if (turn.parentId === null || ids.has(turn.parentId)) return turn;
    const ancestor = turns.slice(0, index).findLast(({ depth }) => depth < turn.depth - 1);
    return { ...turn, parentId: ancestor?.id ?? null };
  });
}
