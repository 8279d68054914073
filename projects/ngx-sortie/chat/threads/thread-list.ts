import { computed, signal } from '@angular/core';
import { toAgentError, type ThreadDirectory, type ThreadSummary } from 'ngx-sortie';

/** Servers refuse a request for very many threads. */
const MAX_REQUEST_SIZE = 100;

/** The threads that are loaded so far, and what can be done to them. Failures show in `error()`. */
export class ThreadList {
  private readonly cursor = signal<string | undefined>(undefined);
  /** Counts loads, so that a late answer cannot replace a newer one. */
  private latest = 0;

  readonly threads = signal<readonly ThreadSummary[]>([]);
  readonly query = signal('');
  readonly isLoading = signal(true);
  readonly error = signal<string | null>(null);
  readonly hasMore = computed(() => this.cursor() !== undefined);

  constructor(
    private readonly directory: ThreadDirectory,
    private readonly pageSize: number,
  ) {}

  /** Starts again from the first page of threads whose title holds `query`. */
  search(query: string): Promise<void> {
    this.query.set(query.trim());
    this.cursor.set(undefined);
    return this.load(1);
  }

  /** Loads again as many threads as are shown. */
  refresh(): Promise<void> {
    return this.load(Math.max(1, this.threads().length));
  }

  /** Adds the next page. */
  async loadMore(): Promise<void> {
    if (this.hasMore() && !this.isLoading()) await this.load(1, this.cursor());
  }

  /** Asks for no more pages of the load that is under way. */
  cancel(): void {
    this.latest++;
    this.isLoading.set(false);
  }

  /** Resolves with whether the server took the title. */
  rename(id: string, title: string): Promise<boolean> {
    return this.change(
      () => this.directory.rename(id, title),
      (threads) => threads.map((thread) => (thread.id === id ? { ...thread, title } : thread)),
    );
  }

  /** Resolves with whether the server deleted the thread. */
  delete(id: string): Promise<boolean> {
    return this.change(
      () => this.directory.delete(id),
      (threads) => threads.filter((thread) => thread.id !== id),
    );
  }

  private async change(
    request: () => Promise<void>,
    apply: (threads: readonly ThreadSummary[]) => readonly ThreadSummary[],
  ): Promise<boolean> {
    try {
      await request();
    } catch (thrown) {
      this.error.set(toAgentError(thrown).message);
      return false;
    }
    this.threads.update(apply);
    // A change can move threads between pages, which would make the cursor skip one.
    void this.refresh();
    return true;
  }

  /** Loads a page, and further ones until there are `minimum` threads or no more. */
  private async load(minimum: number, start?: string): Promise<void> {
    const request = ++this.latest;
    const query = this.query() || undefined;
    const kept = start === undefined ? [] : this.threads();
    const byId = new Map(kept.map((thread) => [thread.id, thread]));
    const wanted = Math.max(minimum, this.pageSize);
    this.isLoading.set(true);
    this.error.set(null);
    try {
      let cursor = start;
      let found = 0;
      let needsMore = true;
      while (needsMore) {
        const limit = Math.min(wanted - found, MAX_REQUEST_SIZE);
        const { threads, next } = await this.directory.list({ query, cursor, limit });
        if (request !== this.latest) return;
        for (const thread of threads) byId.set(thread.id, thread);
        found += threads.length;
        // A page is short where the directory gave up scanning. Its matches should not wait.
        const enough = threads.length < limit ? minimum : wanted;
        needsMore = found < enough && next !== undefined && next !== cursor;
        cursor = next;
      }
      this.threads.set([...byId.values()]);
      this.cursor.set(cursor);
    } catch (thrown) {
      if (request !== this.latest) return;
      this.error.set(toAgentError(thrown).message);
    }
    this.isLoading.set(false);
  }
}
