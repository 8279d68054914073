import type { Submission } from '../model/agent';
import type { Message } from '../model/message';
import type { MessageStatus } from '../model/values';
import type { AgentEvent } from '../transport/events';
import type { RunCommand, RunRequest } from '../transport/transport';
import type { MessageQueue } from './message-queue';
import type { ThreadNode } from './thread-node';
import { toMessageData, toSubmission } from './user-message';

export type SubmitRequest = Extract<RunRequest, { type: 'submit' }>;

/** Holds the last request until the server accepts it, so that nothing the user typed is lost. */
export class Outbox {
  request: RunRequest | undefined;

  constructor(
    private readonly thread: ThreadNode,
    private readonly queue: MessageQueue,
    private readonly emit: (event: AgentEvent) => void,
  ) {}

  get unsent(): SubmitRequest | undefined {
    return this.request?.type === 'submit' ? this.request : undefined;
  }

  /** The command for a new message. Earlier ones that never reached the server go along. */
  compose(submission: Submission): RunCommand {
    let after = this.unsent?.after;
    if (submission.after !== undefined) {
      after = this.thread.lastFinalUpTo(submission.after);
      this.cutAfter(submission.after);
    }
    const earlier = this.unsent?.messages.filter(({ id }) => this.thread.list.get(id)) ?? [];
    const messages = [...earlier, toMessageData(submission)];
    return { type: 'submit', messages, state: submission.state, after };
  }

  mark(status: MessageStatus): void {
    for (const message of this.unsent?.messages ?? []) {
      this.emit({ type: 'draft', message, status });
    }
  }

  /** Makes way for something that the unsent messages cannot go with. They wait in the queue. */
  shelve(): void {
    for (const message of this.unsent?.messages ?? []) {
      if (this.thread.list.get(message.id)?.isFinal) continue;
      this.emit({ type: 'message-removed', messageId: message.id });
      void this.queue.add(toSubmission(message), { isHeld: true });
    }
    this.request = undefined;
  }

  /** Shows again what the restored thread turns out to lack, and says whether it is to be retried. */
  reinstate(request: SubmitRequest): boolean {
    const { list } = this.thread;
    const messages = request.messages.filter(({ id }) => !list.get(id));
    const after = typeof request.after === 'string' ? list.get(request.after) : request.after;
    const hasPlace =
      !this.thread.activity() && (after !== undefined || request.after === undefined);
    if (messages.length === 0) return false;
    if (!hasPlace) {
      for (const message of messages) void this.queue.add(toSubmission(message), { isHeld: true });
      return false;
    }
    this.shelve();
    if (after !== undefined) this.cutAfter(after);
    this.request = { ...request, messages };
    this.mark('unsent');
    return true;
  }

  private cutAfter(message: Message | null): void {
    const next = this.thread.messageAfter(message);
    if (next) this.emit({ type: 'message-removed', messageId: next.id, andLater: true });
  }
}
