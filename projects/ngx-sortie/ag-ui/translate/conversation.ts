import type { Message } from '@ag-ui/core';
import type { InterruptData } from 'ngx-sortie';
import type { AgUiOptions } from '../options';
import type { StoredRun, StoredTurn } from '../storage/format';
import { isRecord } from '../wire/json';
import { Decoder } from './decoder';
import { PendingInput } from './interrupts/pending-input';
import type { Answers, Reply, Wait } from './interrupts/wait';

/** What the conversation so far puts into a run's input. */
export interface History {
  readonly messages: readonly Message[];
  readonly state: unknown;
  readonly replies: readonly Reply[];
  /** The run whose interrupts the replies answer. */
  readonly parentRunId: string | undefined;
}

/** One branch of a thread. Stored runs and live ones go through it alike. */
export class Conversation {
  /** Takes the current run's events. */
  readonly decoder: Decoder;

  private run: StoredRun | undefined;
  private isRunOpen = false;
  /** What the last run waits for, and what it was the answer to. */
  private pending: PendingInput | undefined;
  private answered: PendingInput | undefined;
  private serverNeed: Wait['ifIgnored'] = 'nothing';
  /** The first of each turn's messages in the root's transcript. */
  private readonly turnStarts: number[] = [];

  /** Replays these turns. The decoder then gives the events of those from `shownFrom` on. */
  constructor(
    private readonly options: AgUiOptions,
    turns: readonly StoredTurn[],
    shownFrom: number = turns.length,
  ) {
    this.decoder = new Decoder(options);
    turns.forEach((turn, index) => {
      this.beginTurn(turn);
      for (const run of turn.runs) {
        this.beginRun(run);
        this.decoder.replay(run.events);
        if (run.ending) this.endRun();
      }
      // Once another turn follows, nothing of this one can go on.
      if (index < turns.length - 1) this.abandon();
      if (index < shownFrom) this.decoder.take();
    });
  }

  /** What the user is asked. Stop dismisses it. */
  get interrupts(): InterruptData[] {
    return this.isStopped ? [] : (this.pending?.interrupts ?? []);
  }

  /** Whether the user or the server stopped the last run. */
  get isStopped(): boolean {
    return this.run?.ending === 'stopped' || this.decoder.outcome.isCancelled === true;
  }

  /** Whether the last run carried an answer that must not be sent twice. */
  get hasConsent(): boolean {
    return this.answered?.isConsent(this.run?.answers ?? {}) ?? false;
  }

  /** Whether the server has reported on any call that the last run's answers allowed. */
  get hasApprovedResult(): boolean {
    return this.answered?.calls.some((call) => call.isApproved && call.hasRun) ?? false;
  }

  /** What the server needs before it can take a new message. */
  needBeforeMessage(): Wait['ifIgnored'] {
    this.endRun();
    return this.serverNeed;
  }

  /** Leaves out the answers that come too late. */
  withoutExpired(answers: Answers): Answers {
    this.endRun();
    return this.pending?.withoutExpired(answers, Date.now()) ?? answers;
  }

  /** The ids of the root's messages, from the start of a turn on. */
  messageIdsFrom(turnIndex: number): string[] {
    const ids = this.decoder.root.messageIds;
    return ids.slice(this.turnStarts[turnIndex] ?? ids.length);
  }

  /** The index of the turn that holds one of the root's messages, or -1. */
  turnIndexOf(messageId: string): number {
    const index = this.decoder.root.messageIds.indexOf(messageId);
    return this.turnStarts.findLastIndex((start) => start <= index);
  }

  /** Begins a run that is about to be sent, and returns what the server has to know for it. */
  beginRequest(run: StoredRun): History {
    this.endRun();
    const { pending, decoder } = this;
    const { answers = {} } = run;
    const replies = pending?.replies(answers) ?? [];
    pending?.record(answers, 'results');
    const messages = decoder.root.toWire();
    this.startRun(run);
    return { messages, state: decoder.state, replies, parentRunId: pending?.runId };
  }

  /** Ends the current run. If it has no `ending`, nobody knows what became of it. */
  endRun(): void {
    const { run, decoder, answered } = this;
    if (!run || !this.isRunOpen) return;
    this.isRunOpen = false;
    decoder.advanceTo(run.stoppedAt);
    const { outcome, children, root } = decoder;
    const hasFinished = run.ending && outcome.phase !== 'open';
    if (hasFinished && !outcome.error && !outcome.isCancelled) {
      const { approvalTools = [] } = this.options;
      this.pending = new PendingInput(outcome, children, {
        browserTools: run.tools,
        approvalTools,
      });
      this.serverNeed = this.pending.ifIgnored;
      const isWaiting = this.pending.interrupts.length > 0;
      if (!isWaiting) children.finishUnannounced();
      return root.settle(isWaiting ? 'suspended' : 'complete');
    }

    // The server may still hold the interrupts that this run answered.
    const hasGoneOn = !outcome.error && run.events.some(({ type }) => type.startsWith('TEXT_'));
    const isFree =
      hasGoneOn || this.hasApprovedResult || (answered?.ifIgnored ?? 'nothing') === 'nothing';
    this.serverNeed = isFree ? 'nothing' : 'new-thread';
    // With no sign that an answer arrived, the question is put again.
    if (!run.ending && run.events.length === 0 && this.hasConsent) this.pending = answered;
    else root.settle(run.ending ? 'stopped' : 'unknown');
  }

  private beginTurn({ messages, state }: StoredTurn): void {
    const { decoder } = this;
    this.turnStarts.push(decoder.root.messageIds.length);
    decoder.beginTurn(messages);
    if (state) decoder.setState({ ...(isRecord(decoder.state) && decoder.state), ...state });
  }

  private beginRun(run: StoredRun): void {
    this.endRun();
    this.pending?.record(run.answers ?? {}, 'results');
    this.startRun(run);
  }

  private startRun(run: StoredRun): void {
    this.pending?.record(run.answers ?? {}, 'others');
    this.answered = this.pending;
    this.pending = undefined;
    this.run = run;
    this.isRunOpen = true;
    this.decoder.beginRun(run.id);
  }

  private abandon(): void {
    this.endRun();
    this.run = this.pending = this.answered = undefined;
    this.decoder.root.settle('stopped');
  }
}
