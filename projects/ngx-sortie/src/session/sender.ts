import type { AgentEvent } from '../transport/events';
import type { BrowserToolDeclaration, RunCommand, RunRequest } from '../transport/transport';
import type { ThreadNode } from '../state/thread-node';
import { firstBatch, toMessageData, toResumeCommand, toSubmitCommand } from './commands';
import type { Entry, MessageEntry, Outbox } from './outbox';

/** Makes requests from an outbox, and keeps the transcript in step with what becomes of them. */
export class Sender {
  constructor(
    private readonly outbox: Outbox,
    private readonly thread: ThreadNode,
    private readonly tools: readonly BrowserToolDeclaration[],
    private readonly apply: (event: AgentEvent) => void,
  ) {}

  /** The request for a message. Earlier ones that never reached the server go first. */
  requestFor(entry: MessageEntry): RunRequest {
    const unsent = this.outbox.messagesThatAre('unsent');
    if (entry.after !== undefined) {
      this.removeAfter(entry.after);
      // The user has rewritten those that this removed.
      this.outbox.remove(unsent.filter(({ id }) => !this.thread.list.get(id)));
    }
    const batch = firstBatch([...this.outbox.messagesThatAre('unsent'), entry]);
    if (!batch.includes(entry)) this.outbox.mark([entry], 'queued');
    return this.toSubmitRequest(batch);
  }

  /** The request for the answers that are ready, if any are. */
  requestForAnswers(): RunRequest | undefined {
    const ready = this.outbox.readyAnswers(this.thread.pending.data);
    return ready.length > 0 ? this.toRequest(toResumeCommand(ready), ready) : undefined;
  }

  /** Shows a request's messages as on their way. */
  begin(request: RunRequest): void {
    const entries = this.entriesOf(request);
    this.outbox.mark(entries, 'sending');
    this.holdUnsent();
    this.show(entries, 'sending');
  }

  /** Records what became of a request. */
  settle(request: RunRequest, outcome: 'accepted' | 'refused' | 'stopped'): void {
    const entries = this.entriesOf(request);
    if (outcome === 'refused') {
      this.outbox.mark(entries, 'unsent');
      return this.show(entries, 'unsent');
    }
    this.outbox.remove(entries);
    if (outcome === 'stopped') return this.show(entries, 'stopped');

    const { pending } = this.thread;
    if (request.type === 'resume') {
      const interrupts = pending.data.filter(({ id }) => !(id in request.answers));
      this.apply({ type: 'interrupts', interrupts });
    } else if (request.type === 'submit' && pending.holdsUpRun) {
      // A new message abandons whatever was waiting.
      this.apply({ type: 'run-end', stopped: true });
    }
    this.show(entries, 'complete');
  }

  /** Moves unsent messages from the transcript to the queue, where they wait for the user. */
  holdUnsent(): void {
    const unsent = this.outbox.messagesThatAre('unsent');
    this.outbox.mark(unsent, 'held');
    for (const { id } of unsent) {
      const isShown = this.thread.list.get(id)?.isFinal === false;
      if (isShown) this.apply({ type: 'message-removed', messageId: id });
    }
  }

  /** Forgets the messages that the server turns out to have. */
  removeDelivered(): void {
    const { outbox, thread } = this;
    outbox.remove(outbox.messages().filter(({ id }) => thread.list.get(id)?.isFinal));
  }

  /** Shows unsent messages in a thread that was opened again. Returns the request to retry. */
  showUnsent(): RunRequest | undefined {
    const unsent = this.outbox.messagesThatAre('unsent');
    const after = lastAfter(unsent);
    if (unsent.length === 0 || (after && !this.thread.list.get(after))) return undefined;
    if (after !== undefined) this.removeAfter(after);
    this.show(unsent, 'unsent');
    return this.toSubmitRequest(unsent);
  }

  private toSubmitRequest(entries: readonly MessageEntry[]): RunRequest {
    const after = lastAfter(entries);
    const message = after && this.thread.list.get(after);
    const stored = message ? this.thread.lastFinalUpTo(message) : after;
    return this.toRequest(toSubmitCommand(entries, stored), entries);
  }

  /** A request has the id of its last entry, so the same entries always make the same request. */
  private toRequest(command: RunCommand, entries: readonly Entry[]): RunRequest {
    return { ...command, id: entries.at(-1)?.id ?? '', tools: this.tools };
  }

  private entriesOf(request: RunRequest): Entry[] {
    if (request.type === 'retry') return [];
    return request.type === 'submit'
      ? this.outbox.messages().filter(({ id }) => request.messages.some((each) => each.id === id))
      : this.outbox.answers().filter(({ interrupt }) => interrupt.id in request.answers);
  }

  private show(
    entries: readonly Entry[],
    status: 'sending' | 'unsent' | 'stopped' | 'complete',
  ): void {
    for (const entry of entries) {
      if (entry.kind !== 'message') continue;
      this.apply({ type: 'draft', message: toMessageData(entry), status });
    }
  }

  private removeAfter(id: string | null): void {
    const message = id === null ? null : this.thread.list.get(id);
    const next = message === undefined ? undefined : this.thread.messageAfter(message);
    if (next) this.apply({ type: 'message-removed', messageId: next.id, andLater: true });
  }
}

function lastAfter(entries: readonly MessageEntry[]): string | null | undefined {
  return entries.findLast(({ after }) => after !== undefined)?.after;
}
