import { signal } from '@angular/core';
import type { QueuedMessage, Submission } from '../model/agent';

/** A queued message of a thread that was left. */
export type Leftover = Submission & { readonly isHeld: boolean };

interface Entry extends QueuedMessage {
  /** Whether it waits for the user, and not for a run. */
  readonly isHeld: boolean;
  /** Sends it without stopping anything. */
  release(): void;
}

/** Messages that wait for the current run to end. */
export class MessageQueue {
  readonly entries = signal<readonly Entry[]>([]);

  constructor(
    private readonly submit: (submission: Submission) => Promise<void>,
    private readonly makeWay: () => void,
  ) {}

  /** Resolves when the message's run ends, or when it is removed. */
  add(submission: Submission, { isHeld = false } = {}): Promise<void> {
    return new Promise((resolve) => {
      const take = (): boolean => {
        const wasQueued = this.entries().includes(entry);
        this.entries.update((entries) => entries.filter((each) => each !== entry));
        return wasQueued;
      };
      const entry: Entry = {
        ...submission,
        isHeld,
        remove: () => {
          if (take()) resolve();
        },
        release: () => {
          if (take()) resolve(this.submit(submission));
        },
        send: () => {
          if (this.entries().includes(entry)) this.makeWay();
          entry.release();
        },
      };
      this.entries.update((entries) => [...entries, entry]);
    });
  }

  sendNext(): void {
    this.entries()
      .find((entry) => !entry.isHeld)
      ?.release();
  }

  /** Empties it, and returns what it held. */
  drain(): Leftover[] {
    return this.entries().map((entry) => {
      entry.remove();
      const { message, attachments, state, isHeld } = entry;
      return { message, attachments, state, isHeld };
    });
  }
}
