import { computed, type Signal } from '@angular/core';
import type { QueuedMessage, Submission } from '../model/agent';
import { sameItems } from '../state/equality';
import type { ThreadNode } from '../state/thread-node';
import type { MessageEntry, Outbox } from './outbox';

/** The app's view of the messages that wait in an outbox, and the promises that it holds for them. */
export class Queue {
  private readonly views = new WeakMap<MessageEntry['submission'], QueuedMessage>();
  private readonly resolvers = new Map<string, () => void>();

  readonly messages: Signal<readonly QueuedMessage[]> = computed(
    () => this.waiting().map((entry) => this.viewOf(entry)),
    { equal: sameItems },
  );

  constructor(
    private readonly outbox: Outbox,
    private readonly thread: ThreadNode,
    private readonly sendNow: (entry: MessageEntry) => void,
  ) {}

  /** Resolves when the message's run ends, or when it fails or is removed. */
  whenDone({ id }: MessageEntry): Promise<void> {
    return new Promise((resolve) => this.resolvers.set(id, resolve));
  }

  /** Resolves the promises of the messages that no longer wait, because a run has ended. */
  resolveSent(): void {
    const waiting = new Set(this.waiting().map(({ id }) => id));
    for (const id of this.resolvers.keys()) {
      if (!waiting.has(id)) this.resolve(id);
    }
  }

  resolveAll(): void {
    for (const id of this.resolvers.keys()) this.resolve(id);
  }

  /** An entry as the user submitted it. */
  toSubmission({ submission, after }: MessageEntry): Submission {
    return {
      ...submission,
      after: typeof after === 'string' ? this.thread.list.get(after) : after,
    };
  }

  private resolve(id: string): void {
    this.resolvers.get(id)?.();
    this.resolvers.delete(id);
  }

  private waiting(): MessageEntry[] {
    return this.outbox.messagesThatAre('queued', 'held');
  }

  private viewOf(entry: MessageEntry): QueuedMessage {
    const current = (): MessageEntry | undefined =>
      this.waiting().find(({ id }) => id === entry.id);
    // A second click finds that it no longer waits.
    const ifWaiting = (act: (entry: MessageEntry) => void) => (): void => {
      const waiting = current();
      if (waiting) act(waiting);
    };
    const view = this.views.get(entry.submission) ?? {
      ...this.toSubmission(entry),
      id: entry.id,
      isHeld: computed(() => current()?.status === 'held'),
      send: ifWaiting(this.sendNow),
      remove: ifWaiting(() => {
        this.outbox.remove([entry]);
        this.resolve(entry.id);
      }),
    };
    this.views.set(entry.submission, view);
    return view;
  }
}
