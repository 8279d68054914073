import type { Archive } from './archive';
import type { StoredStream, StoredTurn } from './format';

/** The turns of one thread, and which branch of them is shown. */
export class ThreadTree {
  private readonly turns: Map<string, StoredTurn>;
  private headId: string | undefined;

  constructor(
    readonly id: string,
    private readonly archive: Archive,
  ) {
    const { turns, headId } = archive.open(id);
    this.turns = new Map(turns.map((turn) => [turn.id, turn]));
    this.headId = headId !== undefined && this.turns.has(headId) ? headId : turns.at(-1)?.id;
  }

  /** The turns of the branch that is shown, oldest first. */
  get path(): StoredTurn[] {
    return this.pathTo(this.headId);
  }

  /** The ids of turns that are versions of one another, oldest first. */
  get branches(): string[][] {
    const byParent = new Map<string | null, string[]>();
    for (const { id, parentId } of this.turns.values()) {
      byParent.set(parentId, [...(byParent.get(parentId) ?? []), id]);
    }
    return [...byParent.values()].filter((ids) => ids.length > 1);
  }

  get(id: string): StoredTurn | undefined {
    return this.turns.get(id);
  }

  pathTo(id: string | null | undefined): StoredTurn[] {
    const path = new Set<StoredTurn>();
    let turn = this.turns.get(id ?? '');
    for (; turn && !path.has(turn); turn = this.turns.get(turn.parentId ?? '')) path.add(turn);
    return [...path].reverse();
  }

  /** The newest turn that descends from this one, or itself. */
  latestUnder(turn: StoredTurn): StoredTurn {
    const family = new Set<string | null>([turn.id]);
    let latest = turn;
    for (const each of this.turns.values()) {
      if (!family.has(each.parentId)) continue;
      family.add(each.id);
      latest = each;
    }
    return latest;
  }

  /** Adds or replaces a turn, and shows the branch that ends in it. */
  show(turn: StoredTurn): void {
    const isKnown = this.turns.get(turn.id) === turn;
    this.turns.set(turn.id, turn);
    this.headId = turn.id;
    if (!isKnown) this.save(turn.id);
    this.archive.saveHead(this.id, turn);
  }

  /** Shows a turn that the server may yet refuse, and returns what takes it back. */
  propose(turn: StoredTurn): () => void {
    const replaced = this.turns.get(turn.id);
    const head = this.path.at(-1);
    this.show(turn);
    return () => {
      this.turns.delete(turn.id);
      this.archive.removeTurn(this.id, turn.id);
      if (replaced) this.show(replaced);
      if (head) this.show(head);
    };
  }

  /** Marks a stream as stopped. If it is active and `cancel` fails, it can still be rejoined. */
  async stop(stream: StoredStream, turnId: string, cancel: () => Promise<void>): Promise<void> {
    const isActive = !stream.ending;
    stream.ending = 'stopped';
    stream.stoppedAt = Date.now();
    this.save(turnId);
    try {
      if (isActive) await cancel();
    } catch (error) {
      stream.ending = stream.stoppedAt = undefined;
      this.save(turnId);
      throw error;
    }
  }

  save(turnId: string): void {
    const turn = this.turns.get(turnId);
    if (turn) this.archive.saveTurn(this.id, turn);
  }
}
