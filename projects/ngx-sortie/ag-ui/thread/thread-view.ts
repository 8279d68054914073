import type { AgentEvent } from 'ngx-sortie';
import type { EventSink } from 'ngx-sortie/http';
import type { AgUiOptions } from '../options';
import type { StoredTurn } from '../storage/format';
import { Conversation } from '../translate/conversation';
import { isRecord } from '../wire/json';
import type { ThreadTree } from './thread-tree';

/** Tells the page what a thread's branch holds. */
export class ThreadView {
  private hasReportedStorage = false;

  constructor(
    private readonly tree: ThreadTree,
    private readonly options: AgUiOptions,
  ) {}

  /** Brings a page that shows `before` to the present branch, and keeps what the two share. */
  redraw(before: readonly StoredTurn[], sink: EventSink): Conversation {
    const { path } = this.tree;
    const fork = before.findIndex((turn, index) => !isContinuedBy(turn, path[index]));
    if (fork >= 0) sink.emit(this.removals(before, fork, path[fork]));
    const from = fork >= 0 ? fork : before.length - 1;
    const conversation = new Conversation(this.options, path, Math.min(from, path.length - 1));
    if (path.length > 0) sink.emit(this.describe(conversation));
    return conversation;
  }

  /** The events that take turns off the page. The user's messages stay if `next` has them too. */
  removals(shown: readonly StoredTurn[], from: number, next?: StoredTurn): AgentEvent[] {
    const kept = next?.id === shown[from]?.id ? next?.messages : undefined;
    return new Conversation(this.options, shown)
      .messageIdsFrom(from)
      .filter((id) => !kept?.some((message) => message.id === id))
      .map((messageId) => ({ type: 'message-removed', messageId }));
  }

  /** What a conversation has to show before its last run is read on. */
  describe({ decoder }: Conversation): AgentEvent[] {
    return [
      ...decoder.take(),
      { type: 'state', state: isRecord(decoder.state) ? decoder.state : {} },
      { type: 'interrupts', interrupts: [] },
      { type: 'branches', branches: this.tree.branches },
    ];
  }

  /** All that a page needs to follow the last run from here on. */
  catchUp(): AgentEvent[] {
    const { path, lastRun } = this.tree;
    if (!lastRun || lastRun.ending) return [];
    const conversation = new Conversation(this.options, path, path.length - 1);
    return [...this.describe(conversation), { type: 'run-start', runId: lastRun.id }];
  }

  /** Ends the last run, and shows what it waits for. */
  showEnd(conversation: Conversation, sink: EventSink): void {
    conversation.endRun();
    const { decoder, interrupts } = conversation;
    sink.emit([...decoder.take(), { type: 'interrupts', interrupts }]);
  }

  /** The same, and says how the run ended once it is saved. */
  async conclude(conversation: Conversation, sink: EventSink): Promise<void> {
    const { saver } = this.tree;
    await saver.saved;
    this.showEnd(conversation, sink);
    const { isStopped: stopped, interrupts, decoder } = conversation;
    const { error } = decoder.outcome;
    if (error || stopped) return sink.emit([{ type: 'run-end', stopped, error }]);

    // Said once, and not during an interrupt, where an error would hold up the answers.
    if (!saver.failure || this.hasReportedStorage || interrupts.length > 0) return;
    this.hasReportedStorage = true;
    const message = `The conversation could not be saved, so a reload will lose part of it. ${saver.failure}`;
    sink.emit([{ type: 'run-end', error: { message, code: 'storage' } }]);
  }

  /** Lets a failure to save be reported again. */
  forgetStorageFailure(): void {
    this.hasReportedStorage = false;
  }
}

/** Whether a turn holds all that an earlier copy of it did. */
function isContinuedBy(old: StoredTurn, now: StoredTurn | undefined): boolean {
  const hasSameMessages = old.id === now?.id && old.messages.length === now.messages.length;
  return hasSameMessages && old.runs.every(({ id }, index) => id === now.runs[index]?.id);
}
