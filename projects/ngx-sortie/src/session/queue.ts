import { computed } from '@angular/core';
import type { QueuedMessage } from '../model/agent';
import { sameItems } from '../state/equality';
import type { ThreadNode } from '../state/thread-node';
import type { MessageEntry, Outbox } from './outbox';

/** The app's view of the messages that wait in an outbox, and the promises that it holds for them. */
export class Queue {
  private readonly views = new WeakMap<MessageEntry['submission'], QueuedMessage>();
  private readonly resolvers = new Map<string, () => void>();

  readonly messages = computed(() => this.waiting().map((entry) => this.viewOf(entry)), {
    equal: sameItems,
  });

  constructor(
    private readonly outbox: Outbox,
    private readonly thread: ThreadNode,
    private readonly sendNow: (entry: MessageEntry) => void,
  ) {}

  /** Resolves when the message's run ends, or when it is removed. */
  whenDone({ id }: MessageEntry): Promise<void> {
    return new Promise((resolve) => this.resolvers.set(id, resolve));
  }

  resolve(messages: readonly { readonly id: string }[]): void {
    for (const { id } of messages) {
      this.resolvers.get(id)?.();
      this.resolvers.delete(id);
    }
  }

  resolveAll(): void {
    this.resolve([...this.resolvers.keys()].map((id) => ({ id })));
  }

  private waiting(): MessageEntry[] {
    return this.outbox.messagesThatAre('queued', 'held');
  }

  private viewOf({ id, submission, after }: MessageEntry): QueuedMessage {
    // A second click finds that it no longer waits.
    const ifWaiting = (act: (entry: MessageEntry) => void) => (): void => {
      const entry = this.waiting().find((each) => each.id === id);
      if (entry) act(entry);
    };
    const view = this.views.get(submission) ?? {
      ...submission,
      after: typeof after === 'string' ? this.thread.list.get(after) : after,
      send: ifWaiting(this.sendNow),
      remove: ifWaiting((entry) => {
        this.outbox.remove([entry]);
        this.resolve([entry]);
      }),
    };
    this.views.set(submission, view);
    return view;
  }
}
