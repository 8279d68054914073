import type { ToolCall } from '../model/message';
import type { AgentError, MessageStatus } from '../model/values';
import type { ThreadNode } from '../state/thread-node';
import { ToolCallNode } from '../state/tool-call-node';
import { isUnfinished } from '../state/work-status';
import type { AgentEvent } from '../transport/events';
import type { BrowserToolDeclaration, RunCommand, RunRequest } from '../transport/transport';
import { firstBatch, toMessageData, toResumeCommand, toSubmitCommand } from './commands';
import type { Entry, MessageEntry, Outbox } from './outbox';
import type { Outcome } from './phase';

/** The statuses with which a server refuses a message for what it holds. */
const REFUSALS: readonly (number | undefined)[] = [400, 413, 415, 422];

/** Makes requests from an outbox, and keeps the transcript in step with what becomes of them. */
export class Sender {
  /** Background subagents that were still working when an edit took their cards away. */
  private readonly orphans = new Set<string>();
  /** The calls that the user let run in the current request. */
  private approved: readonly ToolCall[] = [];

  constructor(
    private readonly outbox: Outbox,
    private readonly thread: ThreadNode,
    private readonly tools: readonly BrowserToolDeclaration[],
    private readonly apply: (event: AgentEvent) => void,
  ) {}

  /** The request for a message. Earlier ones that never reached the server go first. */
  requestFor(entry: MessageEntry): RunRequest {
    const failed = this.outbox.messagesThatAre('unsent', 'refused', 'stopped');
    if (entry.after !== undefined) {
      this.removeAfter(entry.after);
      // The user has rewritten those that this removed.
      this.outbox.remove(failed.filter(({ id }) => !this.thread.list.get(id)));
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

  /** The request for the next queued message. Those for a branch that is not shown are held. */
  requestForQueued(): RunRequest | undefined {
    const { outbox, thread } = this;
    const isSummarized = thread.messages().some(({ role }) => role === 'summary');
    const isMisplaced = ({ follows, after }: MessageEntry): boolean =>
      !isSummarized && after === undefined && !!follows && !thread.list.get(follows);
    outbox.mark(outbox.messagesThatAre('queued').filter(isMisplaced), 'held');
    const [next] = outbox.messagesThatAre('queued');
    return next && this.requestFor(next);
  }

  /** Shows a request's messages as on their way. */
  begin(request: RunRequest): void {
    const entries = this.entriesOf(request);
    this.outbox.mark(entries, 'sending', { wasSent: true });
    this.holdFailed();
    this.show(entries, 'sending');
    this.approved = entries.flatMap((entry) => {
      const letsRun = entry.kind === 'answer' && ['approve', 'edit'].includes(entry.answer.type);
      return (letsRun && this.thread.pending.find(entry.interrupt.id)?.view.toolCall()) || [];
    });
  }

  /** The run has ended. A call that was approved and then stopped may have had its effect. */
  endRun(isStopped: boolean): void {
    for (const call of isStopped ? this.approved : []) {
      if (call instanceof ToolCallNode && call.status() === 'stopped') {
        call.ownStatus.set('unknown');
      }
    }
    this.approved = [];
  }

  /** The background subagents that have to be stopped before the next request, each given once. */
  takeOrphans(): string[] {
    const ids = [...this.orphans].filter((id) => !this.thread.subagent(id));
    this.orphans.clear();
    return ids;
  }

  /** Records what became of a request. */
  settle(request: RunRequest, outcome: Outcome, error?: AgentError): void {
    const { outbox } = this;
    const entries = this.entriesOf(request);
    switch (outcome) {
      case 'failed':
        outbox.mark(entries, REFUSALS.includes(error?.status) ? 'refused' : 'unsent');
        return this.show(entries, 'unsent');
      case 'stopped':
        outbox.mark(entries, 'stopped');
        outbox.remove(entries.filter(({ kind }) => kind === 'answer'));
        return this.show(entries, 'stopped');
      case 'postponed': {
        // An edit would move turns that the user has not seen to another version.
        const isEdit = request.type === 'submit' && request.after !== undefined;
        outbox.mark(entries, isEdit ? 'held' : 'queued', { wasSent: request.isRepeat });
        return this.hide(entries);
      }
      case 'accepted':
        outbox.remove(entries);
        this.dropInterrupts(request);
        return this.show(entries, 'complete');
    }
  }

  /** Moves messages that failed from the transcript to the queue, where they wait for the user. */
  holdFailed(): void {
    const failed = this.outbox.messagesThatAre('unsent', 'refused');
    this.outbox.mark(failed, 'held');
    this.hide(failed);
  }

  /** Takes a message out of the outbox and the transcript. */
  withdraw(entry: MessageEntry): void {
    this.outbox.remove([entry]);
    this.hide([entry]);
  }

  /** Forgets the messages that the server turns out to have. */
  removeDelivered(): void {
    const { outbox, thread } = this;
    outbox.remove(outbox.messages().filter(({ id }) => thread.list.get(id)?.isFinal));
  }

  /**
   * Decides about what an earlier page or session left on its way. It goes again by itself only
   * where the transport can tell whether it has arrived.
   */
  takeOver(canRepeat: boolean, current: RunRequest | undefined): void {
    const { outbox, thread } = this;
    const own = current ? this.entriesOf(current) : [];
    const interrupted = outbox
      .entries()
      .filter((entry) => entry.status === 'sending' && !own.includes(entry));
    outbox.mark(interrupted, canRepeat ? 'queued' : 'unsent');
    const stopped = outbox.messagesThatAre('stopped').filter(({ id }) => !thread.list.get(id));
    outbox.mark(stopped, 'held');
  }

  /** Shows the messages that failed in a thread that was read again. Returns the request to retry. */
  showFailed(): RunRequest | undefined {
    const failed = this.outbox.messagesThatAre('unsent', 'refused');
    const after = lastAfter(failed);
    if (failed.length === 0 || (after && !this.thread.list.get(after))) return undefined;
    // They go after whatever the thread has gained in the meantime.
    this.hide(failed);
    if (after !== undefined) this.removeAfter(after);
    this.show(failed, 'unsent');
    return this.toSubmitRequest(failed);
  }

  private dropInterrupts(request: RunRequest): void {
    const { pending } = this.thread;
    if (request.type === 'resume') {
      const interrupts = pending.data.filter(({ id }) => !(id in request.answers));
      this.apply({ type: 'interrupts', interrupts });
    } else if (request.type === 'submit' && pending.holdsUpRun) {
      // A new message abandons whatever was waiting.
      this.apply({ type: 'run-end', stopped: true });
      this.outbox.keepAnswersTo(pending.data);
    }
  }

  private toSubmitRequest(entries: readonly MessageEntry[]): RunRequest {
    const after = lastAfter(entries);
    const message = after && this.thread.list.get(after);
    const stored = message ? this.thread.lastFinalUpTo(message) : after;
    return this.toRequest(toSubmitCommand(entries, stored), entries);
  }

  /** A request has the id of its last entry, so the same entries always make the same request. */
  private toRequest(command: RunCommand, entries: readonly Entry[]): RunRequest {
    const isRepeat = entries.some(({ wasSent }) => wasSent);
    const id = entries.at(-1)?.id ?? '';
    return { ...command, id, tools: this.tools, ...(isRepeat && { isRepeat }) };
  }

  private entriesOf(request: RunRequest): Entry[] {
    if (request.type === 'retry') return [];
    return request.type === 'submit'
      ? this.outbox.messages().filter(({ id }) => request.messages.some((each) => each.id === id))
      : this.outbox.answers().filter(({ interrupt }) => interrupt.id in request.answers);
  }

  private show(entries: readonly Entry[], status: MessageStatus): void {
    for (const entry of entries) {
      if (entry.kind !== 'message') continue;
      this.apply({ type: 'draft', message: toMessageData(entry), status });
    }
  }

  private hide(entries: readonly Entry[]): void {
    for (const { id } of entries) {
      const isShown = this.thread.list.get(id)?.isFinal === false;
      if (isShown) this.apply({ type: 'message-removed', messageId: id });
    }
  }

  private removeAfter(id: string | null): void {
    const message = id === null ? null : this.thread.list.get(id);
    const next = message === undefined ? undefined : this.thread.messageAfter(message);
    if (!next) return;
    for (const card of this.thread.allSubagents) {
      if (card.isBackground && isUnfinished(card.status())) this.orphans.add(card.id);
    }
    this.apply({ type: 'message-removed', messageId: next.id, andLater: true });
  }
}

function lastAfter(entries: readonly MessageEntry[]): string | null | undefined {
  return entries.findLast(({ after }) => after !== undefined)?.after;
}
