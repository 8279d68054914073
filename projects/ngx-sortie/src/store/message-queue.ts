import { signal } from '@angular/core';
import type { QueuedMessage, Submission } from '../model/agent';

interface Entry extends QueuedMessage {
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
  add(submission: Submission): Promise<void> {
    return new Promise((resolve) => {
      const take = (): boolean => {
        const wasQueued = this.entries().includes(entry);
        this.entries.update((entries) => entries.filter((each) => each !== entry));
        return wasQueued;
      };
      const entry: Entry = {
        ...submission,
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
    this.entries()[0]?.release();
  }

  /** Empties it, and returns what it held. */
  drain(): Submission[] {
    return this.entries().map((entry) => {
      entry.remove();
      return { message: entry.message, attachments: entry.attachments, state: entry.state };
    });
  }
}
