import { computed, signal } from '@angular/core';
import { toAgentError, type ThreadDirectory, type ThreadSummary } from 'ngx-sortie';

/** The threads that are loaded so far, and what can be done to them. Failures show in `error()`. */
export class ThreadList {
  private readonly cursor = signal<string | undefined>(undefined);
  /** Counts requests for pages, so that a late answer cannot replace a newer one. */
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
    return this.load(this.pageSize);
  }

  /** Loads again as many threads as are shown. */
  refresh(): Promise<void> {
    return this.load(Math.max(this.pageSize, this.threads().length));
  }

  /** Adds the next page. */
  async loadMore(): Promise<void> {
    if (this.hasMore() && !this.isLoading()) await this.load(this.pageSize, this.cursor());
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

  private async load(limit: number, cursor?: string): Promise<void> {
    const request = ++this.latest;
    const kept = cursor === undefined ? [] : this.threads();
    this.isLoading.set(true);
    this.error.set(null);
    try {
      const page = await this.directory.list({ query: this.query() || undefined, cursor, limit });
      if (request !== this.latest) return;
      const byId = new Map([...kept, ...page.threads].map((thread) => [thread.id, thread]));
      this.threads.set([...byId.values()]);
      this.cursor.set(page.next);
    } catch (thrown) {
      if (request !== this.latest) return;
      this.error.set(toAgentError(thrown).message);
    }
    this.isLoading.set(false);
  }
}
