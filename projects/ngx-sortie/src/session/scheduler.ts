import { computed, signal, type Signal } from '@angular/core';
import type { AgentError } from '../model/values';
import type { ThreadNode } from '../state/thread-node';
import type { Outbox } from './outbox';
import { isBusy, type Input, type Phase } from './phase';
import type { Sender } from './sender';
import type { ThreadDrafts } from './thread-drafts';

/** What a scheduler needs of its session. */
export interface SchedulerHost {
  readonly phase: Signal<Phase>;
  readonly thread: ThreadNode;
  readonly outbox: Outbox;
  readonly sender: Sender;
  readonly drafts: ThreadDrafts;
  dispatch(input: Input): void;
}

/** Decides what leaves the outbox next, and what has to wait for the user. */
export class Scheduler {
  private readonly wasAnsweredElsewhere = signal(false);

  /** Why something that the user did had no effect, until they send the next thing. */
  readonly notice: Signal<AgentError | null> = computed(() =>
    this.wasAnsweredElsewhere() ? { message: 'Already answered.', code: 'already-answered' } : null,
  );

  constructor(private readonly host: SchedulerHost) {}

  clearNotice(): void {
    this.wasAnsweredElsewhere.set(false);
  }

  /** Sends the answers that are ready, or else the next queued message. */
  sendNext(includesMessages: boolean): void {
    const { phase, sender, thread, outbox, drafts } = this.host;
    if (isBusy(phase())) return;
    sender.removeDelivered();
    drafts.keepFormsOf(thread.pending.data);
    // An answer that was sent before may itself be the one that arrived.
    const dropped = outbox.keepAnswersTo(thread.pending.data);
    if (dropped.some(({ wasSent }) => !wasSent)) this.wasAnsweredElsewhere.set(true);
    const request = sender.requestForAnswers() ?? (includesMessages && sender.requestForQueued());
    if (request) this.host.dispatch({ type: 'send', request });
  }

  /** Compares the outbox with a thread that has been read. A message that failed waits for Retry. */
  review(): void {
    const { phase, sender, outbox } = this.host;
    sender.removeDelivered();
    const request = !isBusy(phase()) && sender.showFailed();
    if (!request) return sender.holdFailed();
    outbox.holdQueued();
    const error = { message: 'This message was not sent.', code: 'unsent' };
    this.host.dispatch({ type: 'failed', error, retry: { type: 'send', request } });
  }
}
