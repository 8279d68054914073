import { BrowserStore } from '../storage/browser-store';
import type { ThreadDirectory } from '../transport/transport';
import { OpenThread, type AgentContext } from './open-thread';
import { THREAD_CHANGED } from './other-tabs';
import { seenPrefix, WORK, workPrefix } from './stored/keys';
import { ThreadRecords } from './thread-records';

/** The threads of one owner: opens them, and keeps what was left in each. */
export class OwnerThreads {
  readonly store: BrowserStore | undefined;
  /** The transport's directory. Deleting a thread also erases what the browser holds of it. */
  readonly directory: ThreadDirectory | undefined;

  /** With no store, the records of the threads that were left. */
  private readonly inMemory = new Map<string | null, ThreadRecords>();
  /** Threads that were left while a request was on its way. Each closes once that is settled. */
  private readonly leaving = new Set<OpenThread>();
  private current: OpenThread | undefined;

  constructor(
    readonly owner: string | null,
    isStored: boolean,
    private readonly agent: AgentContext,
  ) {
    const { transport } = agent;
    this.store = isStored && transport.id ? new BrowserStore(transport.id, owner) : undefined;
    if (this.store) transport.useStore?.(this.store);
    const { threads } = transport;
    this.directory = threads && {
      list: (options) => threads.list(options),
      rename: (id, title) => threads.rename(id, title),
      delete: (id) => threads.delete(id).then(() => this.forget(id)),
    };
  }

  /** Whether the user has unsent work that the browser refused to store. */
  get hasUnsavedWork(): boolean {
    return this.store?.isSaved(WORK) === false;
  }

  /** Leaves the current thread, and makes the next. The caller opens it. */
  switchTo(id: string | null): OpenThread {
    if (this.current) this.leaving.add(this.current);
    for (const left of this.leaving) {
      if (!left.isStartingRun || (id !== null && left.thread.id() === id)) this.closeLeft(left);
    }
    const records = this.inMemory.get(id) ?? new ThreadRecords();
    this.inMemory.delete(id);
    return (this.current = new OpenThread(id, records, this.store, this.agent));
  }

  /** Closes a thread that was left, if it has nothing more to do. */
  settled(thread: OpenThread): void {
    if (this.leaving.has(thread) && !thread.isStartingRun) this.closeLeft(thread);
  }

  /** Closes every thread. If `isErased`, nothing more is written to the store. */
  close(isErased = false): void {
    for (const thread of [...this.leaving, this.current]) {
      if (isErased) thread?.records.disconnect();
      thread?.close();
    }
    this.leaving.clear();
  }

  private closeLeft(left: OpenThread): void {
    this.leaving.delete(left);
    left.close();
    if (this.store) return;
    const id = left.thread.id();
    // A new chat that never became a thread can have been left twice.
    left.records.setAll(this.inMemory.get(id)?.all('') ?? []);
    this.inMemory.set(id, left.records);
  }

  private async forget(id: string): Promise<void> {
    const { store, current } = this;
    if (current?.thread.id() === id) current.records.disconnect();
    this.inMemory.delete(id);
    store?.post(THREAD_CHANGED, id);
    await Promise.all([store?.clear(workPrefix(id)), store?.clear(seenPrefix(id))]);
  }
}
