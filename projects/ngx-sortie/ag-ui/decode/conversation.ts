import type { RunAgentInput } from '@ag-ui/core';
import type { BrowserToolDeclaration, InterruptData } from 'ngx-sortie';
import type { AgUiOptions } from '../options';
import type { StoredRun, StoredTurn } from '../storage/format';
import { Decoder } from './decoder';
import { Pause } from './pause';

const NO_PARAMETERS = { type: 'object', properties: {} };

/** One branch of a thread. Stored runs and live ones go through it alike. */
export class Conversation {
  readonly decoder: Decoder;

  private pause: Pause | undefined;
  /** Where each turn starts among the root's messages. */
  private readonly turnStarts: number[] = [];

  /** Replays these turns. The decoder then gives the events of those from `shownFrom` on. */
  constructor(options: AgUiOptions, turns: readonly StoredTurn[] = [], shownFrom = turns.length) {
    this.decoder = new Decoder(options);
    turns.forEach((turn, index) => {
      this.beginTurn(turn);
      for (const run of turn.runs) {
        this.beginRun(run);
        this.decoder.replay(run.events);
        if (run.ending) this.endRun(run);
      }
      // Once another turn follows, nothing of this one can go on.
      if (index < turns.length - 1) this.abandon();
      if (index < shownFrom) this.decoder.take();
    });
  }

  /** What the last run waits for. */
  get interrupts(): InterruptData[] {
    return this.pause?.interrupts ?? [];
  }

  /** The ids of the root's messages, from the start of a turn on. */
  messageIdsFrom(turnIndex: number): string[] {
    const { items } = this.decoder.root;
    return items.slice(this.turnStarts[turnIndex] ?? items.length).map(({ id }) => id);
  }

  /** The index of the turn that holds one of the root's messages, or -1. */
  turnIndexOf(messageId: string): number {
    const index = this.decoder.root.items.findIndex(({ id }) => id === messageId);
    return this.turnStarts.findLastIndex((start) => start <= index);
  }

  /** Begins a run, and returns what the server is sent for it. */
  request(
    run: StoredRun,
    threadId: string,
    tools: readonly BrowserToolDeclaration[],
  ): RunAgentInput {
    const { root } = this.decoder;
    const { answers = {} } = run;
    const resume = this.pause?.resume(answers) ?? [];
    const resuming = resume.length > 0 && { resume, parentRunId: this.pause?.runId };
    // The server writes the results of what is in `resume`, and must not be sent them as well.
    this.pause?.record(answers, 'messages');
    const messages = root.toWire();
    this.beginRun(run);
    return {
      ...resuming,
      threadId,
      runId: run.id,
      state: root.state,
      messages,
      tools: tools.map(({ name, description = '', parameters = NO_PARAMETERS }) => ({
        name,
        description,
        parameters,
      })),
      context: [],
    };
  }

  endRun({ ending, stoppedAt, tools }: StoredRun): void {
    const { decoder } = this;
    const { outcome, children, root } = decoder;
    decoder.time = stoppedAt ?? decoder.time;
    if (ending === 'stopped' || outcome.isCancelled || outcome.error) return this.abandon();
    this.pause = new Pause(outcome, children, tools);
    root.settle(this.interrupts.length > 0 ? 'suspended' : 'complete');
  }

  private beginTurn({ messages, state }: StoredTurn): void {
    const { root } = this.decoder;
    this.turnStarts.push(root.items.length);
    root.beginTurn(messages);
    if (state) root.setState({ ...root.state, ...state });
  }

  private beginRun({ id, answers = {} }: StoredRun): void {
    this.pause?.record(answers, 'messages');
    this.pause?.record(answers, 'resume');
    this.pause = undefined;
    this.decoder.beginRun(id);
  }

  private abandon(): void {
    this.pause = undefined;
    this.decoder.root.settle('stopped');
  }
}
