import { BrowserStore, type AgentEvent } from 'ngx-sortie';
import type { EventSink } from 'ngx-sortie/http';
import { fromEvent } from 'rxjs';

type Message =
  | { readonly type: 'join' | 'stop' }
  | { readonly type: 'events'; readonly events: readonly AgentEvent[] };

/** A sink that goes on when the user opens another chat. Only Stop or the agent's end aborts it. */
export interface RunSink extends EventSink {
  /** Whether the page that asked for the run still shows it. */
  isWatched(): boolean;
}

/** Events that a follower must not act on. It reads how the run ended from the store. */
const OWN_EVENTS: readonly AgentEvent['type'][] = ['thread', 'interrupts', 'run-end'];

/** Lets one reader at a time work on a thread, and others in any tab watch it and stop it. */
export class ThreadChannel {
  private readonly name: string;
  /** A store does not hear its own posts, and this page has to. */
  private readonly listener: BrowserStore;

  constructor(
    threadId: string,
    private readonly store: BrowserStore,
    /** Aborted when the agent is destroyed, or its owner changes. */
    private readonly closed: AbortSignal,
  ) {
    this.name = `ag-ui/${threadId}`;
    this.listener = new BrowserStore(store.backendId, store.owner);
  }

  /** Runs a task once no other is at work on the thread. */
  async exclusively<T>(task: () => Promise<T>): Promise<T> {
    const release = await this.store.lock(this.name);
    try {
      return await task();
    } finally {
      release?.();
    }
  }

  /** Reads a run as the thread's one reader. `catchUp` gives a late follower what it has missed. */
  async lead<T>(
    viewer: EventSink,
    catchUp: () => readonly AgentEvent[],
    task: (sink: RunSink) => Promise<T>,
  ): Promise<T> {
    const controller = new AbortController();
    let hasFollowers = false;
    let isLeading = false;
    const share = (all: readonly AgentEvent[]): void => {
      const events = all.filter(({ type }) => !OWN_EVENTS.includes(type));
      if (events.length > 0) this.post({ type: 'events', events });
    };
    const listening = this.listener.listen<Message>(this.name).subscribe(({ type }) => {
      if (type === 'join') {
        hasFollowers = true;
        if (isLeading) share(catchUp());
      } else if (type === 'stop') {
        controller.abort();
        viewer.emit([{ type: 'run-end', stopped: true }]);
      }
    });
    if (this.closed.aborted) controller.abort();
    listening.add(fromEvent(this.closed, 'abort').subscribe(() => controller.abort()));
    const sink: RunSink = {
      signal: controller.signal,
      isWatched: () => !viewer.signal.aborted,
      emit(events) {
        viewer.emit(events);
        if (hasFollowers) share(events);
      },
    };
    try {
      return await this.exclusively(() => {
        isLeading = true;
        return task(sink);
      });
    } finally {
      listening.unsubscribe();
    }
  }

  /** Passes on another reader's events until it is done. Resolves to whether there was one. */
  async follow(sink: EventSink): Promise<boolean> {
    const free = await this.store.lock(this.name, { ifAvailable: true });
    free?.();
    if (free) return false;

    const listening = this.listener.listen<Message>(this.name).subscribe((message) => {
      if (message.type === 'events') sink.emit(message.events);
    });
    this.post({ type: 'join' });
    (await this.store.lock(this.name, { signal: sink.signal }))?.();
    listening.unsubscribe();
    sink.signal.throwIfAborted();
    return true;
  }

  /** Makes the thread's reader let go, wherever it is. */
  stopReader(): void {
    this.post({ type: 'stop' });
  }

  private post(message: Message): void {
    this.store.post(this.name, message);
  }
}
