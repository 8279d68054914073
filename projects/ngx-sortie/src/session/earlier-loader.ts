import { computed, signal, type Signal } from '@angular/core';
import { Subscription, throwError } from 'rxjs';
import type { LoadState } from '../model/transcript';
import type { ThreadNode } from '../state/thread-node';
import { TransportError } from '../transport/errors';
import type { AgentEvent } from '../transport/events';
import type { EventReader } from './event-reader';

/** Fetches the messages that a summary at the start of a thread took the place of. */
export class EarlierLoader {
  /** The last try, and the summary that it was for. */
  private readonly attempt = signal<{ summaryId: string; state: LoadState } | undefined>(undefined);

  readonly state: Signal<LoadState> = computed(() => {
    const [first] = this.thread.messages();
    if (first?.role !== 'summary') return 'loaded';
    const attempt = this.attempt();
    return attempt?.summaryId === first.id ? attempt.state : 'unloaded';
  });

  constructor(
    private readonly thread: ThreadNode,
    private readonly reader: EventReader,
    private readonly emit: (event: AgentEvent) => void,
  ) {}

  load(): Promise<void> {
    if (this.state() !== 'unloaded' && this.state() !== 'failed') return Promise.resolve();
    const summaryId = this.thread.messages()[0]?.id ?? '';
    const setState = (state: LoadState): void => this.attempt.set({ summaryId, state });
    const none = throwError(() => new TransportError('They are not kept.', 'unavailable'));
    setState('loading');
    return new Promise((resolve) =>
      this.reader.read(new Subscription(resolve), (to) => to.loadEarlier?.() ?? none, {
        next: this.emit,
        // If the summary is still the first message after a success, there was nothing to get.
        end: (error) => setState(error && error.code !== 'unavailable' ? 'failed' : 'unavailable'),
      }),
    );
  }
}
