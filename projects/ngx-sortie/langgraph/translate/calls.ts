import { dequal } from 'dequal/lite';
import type { SubagentTracker } from '../tracker/subagent-tracker';
import type { Failure } from '../wire/errors';
import type { GraphEvent } from '../wire/graph-events';
import type { WireMessage } from '../wire/messages';
import { Card } from './card';
import { callIdAt } from '../content/message';
import { START_BACKGROUND, UPDATE_BACKGROUND } from './dispatch-tools';
import type { Scope } from './scope';
import { readOutcome, type Outcome } from '../content/tool-result';
import type { Translation } from './translation';

/** A tool call. A dispatch has a card. */
export interface Call {
  readonly id: string;
  readonly name: string;
  messageId: string;
  args?: Readonly<Record<string, unknown>>;
  outcome?: Outcome;
  /** Whether the conversation has moved on without its answer. */
  isAbandoned?: boolean;
  card?: Card;
}

/** The tool calls of one transcript, from being made to being answered. */
export class Calls {
  /** Providers reuse ids, so a result belongs to the latest call that has its id. */
  private readonly latest = new Map<string, Call>();
  /** The calls of the latest message that made any. */
  private round: readonly Call[] = [];
  private expected: Call | undefined;

  constructor(
    private readonly scope: Scope,
    private readonly tracker: SubagentTracker<GraphEvent>,
    private readonly translation: Translation,
  ) {}

  get open(): Call[] {
    return this.round.filter((call) => !call.outcome);
  }

  get(id: string | undefined): Call | undefined {
    return id === undefined ? undefined : this.latest.get(id);
  }

  /** Gives a call its card, as soon as it is known to be a dispatch. */
  dispatch(call: Call, name: string): Card {
    const background = call.name === START_BACKGROUND;
    const origin = { messageId: call.messageId, toolCallId: call.id, background };
    call.card ??= new Card(call.id, this.scope, origin, name, this.translation);
    call.card.call = call;
    return call.card;
  }

  /** The calls of a stored message. Those that streamed, or were stored before, keep their cards. */
  commit(message: WireMessage, messageId: string, known: readonly Call[]): Call[] {
    const calls = (message.tool_calls ?? []).map(({ name, args }, index) => {
      const id = callIdAt(message, index);
      const call = known.find((each) => each.id === id && each.name === name) ?? {
        id,
        name,
        messageId,
      };
      call.messageId = messageId;
      this.latest.set(id, call);
      if (!dequal(call.args, args ?? {})) this.setArgs(call, args ?? {});
      return call;
    });
    for (const call of known) if (!calls.includes(call)) call.card?.update({ status: 'stopped' });
    if (calls.length > 0) this.round = calls;
    return calls;
  }

  /** Tells the tracker which calls the streams to come may belong to. */
  expectStreams(): void {
    // Streams belong to the round that is under way, also while an earlier one is replayed.
    if (this.expected !== this.round[0]) this.tracker.reset();
    this.expected = this.round[0];
    this.register(this.tracker, this.scope.top.isReplaying ? this.round : this.open);
  }

  register(tracker: Pick<SubagentTracker<never>, 'register'>, calls: readonly Call[]): void {
    const open = calls.filter((call) => call.name !== START_BACKGROUND);
    const dispatches = open.flatMap(({ card, name, args = {} }) => {
      const brief = this.translation.tools.read(name, args);
      return card && brief
        ? [{ id: card.id, name: brief.name, description: brief.description }]
        : [];
    });
    const ordinary = open.filter((call) => !call.card).map((call) => call.id);
    tracker.register(dispatches, ordinary);
  }

  /** The latest calls that have no answer run again, in a resumed or retried run. */
  goOn(): void {
    if (!this.scope.isLive) return;
    for (const call of this.round) if (!call.isAbandoned) this.start(call);
    this.expectStreams();
  }

  /** A call that failed or was stopped runs again when its run is retried. */
  start(call: Call): void {
    if (call.outcome?.isAnswer) return;
    call.outcome = undefined;
    if (call.card && !call.card.origin.background) call.card.update({ status: 'running' });
  }

  answer(message: WireMessage, call = this.get(message.tool_call_id)): void {
    if (!call) return;
    const outcome = readOutcome(message, call.card !== undefined);
    // A later turn patches unanswered calls as cancelled, which says less than is already known.
    if (outcome.isAnswer || !call.outcome) this.end(call, outcome);
  }

  fail(call: Call, { isAbort, message }: Failure): void {
    if (call.outcome?.isAnswer) return;
    this.end(
      call,
      isAbort ? { status: 'stopped' } : { status: 'error', text: message, result: message },
    );
  }

  /** Ends the calls that the conversation has moved past without an answer. */
  abandon(calls: readonly Call[] = this.round): void {
    for (const call of calls) {
      call.isAbandoned = true;
      if (!call.outcome) this.end(call, { status: 'stopped' });
    }
  }

  /** Lets go of the latest calls with no word to the store, which has dropped their branch. */
  leaveBranch(): void {
    for (const { card } of this.open) if (card) card.status = 'stopped';
    this.round = [];
  }

  private setArgs(call: Call, args: Readonly<Record<string, unknown>>): void {
    call.args = args;
    const brief = this.translation.tools.read(call.name, args);
    if (!brief) return;
    const card = this.dispatch(call, brief.name);
    const starts = card.status === 'pending' && !card.origin.background;
    card.update({ ...brief, ...(starts && { status: 'running' }) });
  }

  private end(call: Call, outcome: Outcome): void {
    const { card } = call;
    const { status, result, text = '' } = outcome;
    // First, so that a stream which this result identifies is on its card before the card ends.
    this.tracker.finish(card?.id ?? call.id, text);
    if (dequal(call.outcome, outcome)) return;
    call.outcome = outcome;

    if (card?.origin.background && this.translation.background.launch(card, outcome)) return;
    if (card) {
      card.scope.close(status === 'complete');
      const failed = status === 'error' || (card.origin.background && status === 'complete');
      card.update(
        failed ? { status: 'error', error: { message: text, code: 'run' } } : { status, result },
      );
      return;
    }
    const { subagentId } = this.scope;
    const { messageId, id: toolCallId } = call;
    this.translation.emit({
      type: 'tool-result',
      subagentId,
      messageId,
      toolCallId,
      status,
      result,
    });
    if (call.name === UPDATE_BACKGROUND) this.translation.background.relaunch(outcome);
  }
}
