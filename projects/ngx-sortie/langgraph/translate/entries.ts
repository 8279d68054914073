import type { MessageData, Usage } from 'ngx-sortie';
import type { WireMessage } from '../wire/messages';
import type { Call } from './calls';

/** One item of a transcript: a message of its graph, or work that stands among those. */
export interface Entry {
  readonly id: string;
  /** Unset for work. */
  readonly message?: WireMessage;
  /** What the reader sees. Unset for a tool's result, and for what belongs to another transcript. */
  readonly data?: MessageData;
  readonly calls: readonly Call[];
  /** Whether the graph's own list has it, so that a snapshot without it removes it. */
  readonly isStored: boolean;
  /** The tokens of a hidden model call. */
  readonly usage?: Usage;
}

/** The tokens that these entries cost. */
export function usageIn(entries: readonly Entry[]): Usage | undefined {
  const usages = entries.flatMap(({ data, usage }) => data?.usage ?? usage ?? []);
  if (usages.length === 0) return undefined;
  const sum = (key: keyof Usage): number => usages.reduce((total, each) => total + each[key], 0);
  return {
    inputTokens: sum('inputTokens'),
    outputTokens: sum('outputTokens'),
    totalTokens: sum('totalTokens'),
  };
}

/** The items of one transcript, in order. */
export class Entries {
  private byId = new Map<string, Entry>();

  get all(): Entry[] {
    return [...this.byId.values()];
  }

  get shown(): MessageData[] {
    return this.all.flatMap(({ data }) => data ?? []);
  }

  get(id: string | null | undefined): Entry | undefined {
    return this.byId.get(id ?? '');
  }

  /** Changes an entry where it stands, or adds it at the end. */
  set(entry: Entry): void {
    this.byId.set(entry.id, entry);
  }

  delete(id: string): void {
    this.byId.delete(id);
  }

  /** The entries up to and with this one. */
  upTo(id: string): Entry[] {
    const { all } = this;
    return all.slice(0, all.findIndex((entry) => entry.id === id) + 1);
  }

  /** Whether an entry stands no later than another. One that is not here yet comes last. */
  isAtOrBefore(id: string, otherId: string): boolean {
    for (const each of this.byId.keys()) if (each === id || each === otherId) return each === id;
    return false;
  }

  /** The id of the user's message that began this entry's turn, or the latest turn. */
  turnOf(id?: string): string | undefined {
    const entries = id === undefined ? this.all : this.upTo(id);
    return entries.findLast(({ data }) => data?.role === 'user')?.id;
  }

  /** The ids of the last message, and of the last that is certain to be stored under its id. */
  get anchors(): string[] {
    const messages = this.all.filter(({ message }) => message?.id);
    const last = [messages.at(-1), messages.findLast(({ isStored }) => isStored)];
    return [...new Set(last.flatMap((entry) => entry?.id ?? []))];
  }

  /**
   * Makes the stored entries exactly these, with two exceptions. Those that stood before the first
   * stay, since a graph that trims or summarizes its list has not unsaid them. And the entries
   * that pass `stays` remain behind the one that they followed.
   */
  replace(stored: readonly Entry[], stays: (entry: Entry) => boolean): void {
    const ids = new Set(stored.map(({ id }) => id));
    const old = this.all;
    const start = Math.max(
      0,
      old.findIndex(({ id }) => id === stored[0]?.id),
    );
    const followers = new Map<string | undefined, Entry[]>();
    let anchor: string | undefined;
    for (const entry of old.slice(start)) {
      if (ids.has(entry.id) || !stays(entry)) anchor = entry.id;
      else if (!followers.get(anchor)?.push(entry)) followers.set(anchor, [entry]);
    }
    const entries = [
      ...old.slice(0, start).filter(({ id }) => !ids.has(id)),
      ...stored.flatMap((entry) => [entry, ...(followers.get(entry.id) ?? [])]),
      ...(followers.get(undefined) ?? []),
    ];
    this.byId = new Map(entries.map((entry) => [entry.id, entry]));
  }

  /** Puts an entry before another, or at the end if there is no other. */
  insertBefore(nextId: string | undefined, added: readonly Entry[]): void {
    const { all } = this;
    const index = all.findIndex(({ id }) => id === nextId);
    const entries = all.toSpliced(index < 0 ? all.length : index, 0, ...added);
    this.byId = new Map(entries.map((entry) => [entry.id, entry]));
  }
}
