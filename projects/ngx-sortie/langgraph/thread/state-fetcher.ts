import { sleep } from 'ngx-sortie/http';
import type { History } from '../requests/history';
import type { Input, Need } from '../translate/io';
import { ROOT } from '../wire/namespace';

type StateNeed = Extract<Need, { type: 'state' }>;

/** What a run may spend on fetching states from the start, in characters. */
const START_ALLOWANCE = 256_000;
/** What each write adds, so that a small state keeps moving in a run that streams little. */
const ALLOWANCE_PER_WRITE = 4000;
/** The share of the stream's own size that is added. */
const SHARE_OF_STREAM = 0.5;
/** The server stores a write just after it streams it, and writes often come in bursts. */
const DELAY = 150;

/**
 * Fetches the states that a run writes to. A state holds every message, so fetching it after each
 * write would be quadratic. Fetches are paid from an allowance that grows with the stream, and wait
 * while that is overdrawn. A graph's final state is always fetched.
 */
export class StateFetcher {
  private allowance = START_ALLOWANCE;
  private readonly wanted = new Set<string>();
  /** Counts the final fetches of each graph, after which an earlier reply is out of date. */
  private readonly finals = new Map<string, number>();
  private isFetching = false;

  constructor(
    private readonly history: History,
    private readonly signal: AbortSignal,
    private readonly reply: (input: Input) => void,
  ) {}

  /** Counts characters that the run has streamed. */
  earn(size: number): void {
    this.allowance += size * SHARE_OF_STREAM;
    if (this.wanted.size > 0) void this.fetchWanted();
  }

  /** Counts characters that the next fetch would only download again. */
  charge(size: number): void {
    this.allowance -= size;
  }

  /** Resolves when a final state is in, and at once for any other. */
  async fetch({ namespace, keys, isFinal }: StateNeed): Promise<void> {
    if (!isFinal) {
      this.allowance += ALLOWANCE_PER_WRITE;
      this.wanted.add(namespace);
      return void this.fetchWanted();
    }
    this.cancel(namespace);
    const extracted = namespace === ROOT ? await this.history.extract(keys) : undefined;
    const values = extracted ?? (await this.history.measure(namespace)).value.values ?? {};
    this.reply({ type: 'state', namespace, values });
  }

  /** Drops what is wanted of a graph or on its way, because a newer state is being read. */
  cancel(namespace: string): void {
    this.wanted.delete(namespace);
    this.finals.set(namespace, (this.finals.get(namespace) ?? 0) + 1);
  }

  private async fetchWanted(): Promise<void> {
    if (this.isFetching || this.allowance < 0) return;
    this.isFetching = true;
    try {
      // The loop also reaches graphs that are added meanwhile.
      for (const namespace of this.wanted) {
        if (this.allowance < 0) return;
        await sleep(DELAY / this.wanted.size, this.signal);
        if (!this.wanted.delete(namespace)) continue;
        const finals = this.finals.get(namespace);
        const { value, size } = await this.history.measure(namespace);
        this.charge(size);
        const isCurrent = finals === this.finals.get(namespace);
        if (isCurrent) this.reply({ type: 'state', namespace, values: value.values ?? {} });
      }
    } catch {
      // The state only stays behind for now. If the final fetch fails too, that is reported.
    } finally {
      this.isFetching = false;
    }
  }
}
