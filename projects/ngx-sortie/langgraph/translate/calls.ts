import { dequal } from 'dequal/lite';
import type { MessageData } from 'ngx-sortie';
import { callIdAt } from '../content/message';
import { readOutcome, type Outcome } from '../content/tool-result';
import type { Failure } from '../wire/errors';
import { isRecord } from '../wire/graph-events';
import type { WireMessage } from '../wire/messages';
import type { Card, CardChange, Cards } from './cards';
import type { Context } from './context';
import { START_BACKGROUND } from './dispatch-tools';
import type { CallNote } from './notes';

/** Where a message comes from: a run's stream, or what the server has stored. */
export type Source = 'stream' | 'store';

/** A tool call. A dispatch has a card. */
export interface Call {
  readonly id: string;
  readonly name: string;
  messageId: string;
  args?: Readonly<Record<string, unknown>>;
  outcome?: Outcome;
  card?: Card;
}

/** Hears of the calls of one transcript. */
export interface CallListener {
  /** A stored call was read, perhaps not for the first time. */
  restored(call: Call): void;
  /** A call is about to be shown as ended. */
  ending(call: Call, outcome: Outcome, source: Source): void;
  /** A call of a background tool has its result. Says whether a task now runs on its card. */
  launched(call: Call, source: Source): boolean;
}

/** The tool calls of one transcript, from being made to being answered. */
export class Calls {
  /** Providers reuse ids, so a result belongs to the latest call that has its id. */
  private readonly latest = new Map<string, Call>();
  /** The calls of the latest assistant message. */
  private round: readonly Call[] = [];
  private waiting = new Set<Call>();

  constructor(
    private readonly subagentId: string | undefined,
    private readonly context: Context,
    private readonly cards: Cards,
    private readonly listener: CallListener,
  ) {}

  /** The latest calls that have not ended. */
  get open(): Call[] {
    return this.round.filter((call) => !call.outcome);
  }

  /** The calls that a new stream can belong to. In a replay, these may be known to have ended. */
  get expected(): Call[] {
    return [...this.waiting];
  }

  get(id: string | undefined): Call | undefined {
    return id === undefined ? undefined : this.latest.get(id);
  }

  noteOf({ messageId, id }: Call): CallNote | undefined {
    return this.context.notes.get('call', `${messageId}/${id}`);
  }

  note(call: Call, more: CallNote): void {
    const note = { ...this.noteOf(call), ...more };
    this.context.notes.set('call', `${call.messageId}/${call.id}`, note);
  }

  /** Gives a call its card, as soon as it is known to be a dispatch. */
  dispatch(call: Call, name: string, source: Source): Card {
    return (call.card ??= this.cards.add(call.id, {
      parentId: this.subagentId,
      name,
      host: call,
      toolCallId: call.id,
      background: call.name === START_BACKGROUND,
      restored: source === 'store',
    }));
  }

  /** Takes the calls of a whole message. Those that are already known keep their cards. */
  commit(message: WireMessage, data: MessageData, known: readonly Call[], source: Source): Call[] {
    const shown = new Set(data.parts.map((part) => part.type === 'tool-call' && part.id));
    const calls = (message.tool_calls ?? []).flatMap(({ name, args }, index) => {
      const id = callIdAt(message, index);
      if (!shown.has(id)) return [];
      const call = known.find((each) => each.id === id && each.name === name);
      return this.take(call ?? { id, name, messageId: data.id }, data.id, args ?? {}, source);
    });
    for (const { card } of known.filter((call) => !calls.includes(call))) {
      if (card) this.cards.update(card, { status: 'stopped' });
    }
    this.round = calls;
    this.waiting = new Set(calls);
    return calls;
  }

  answer(message: WireMessage, source: Source, call = this.get(message.tool_call_id)): void {
    if (!call) return;
    const outcome = readOutcome(message, call.card !== undefined);
    // A later turn patches unanswered calls as cancelled, which says less than may be known.
    this.end(call, outcome.isAnswer ? outcome : this.bestKnown(call), source);
  }

  fail(call: Call, { isAbort, message }: Failure): void {
    if (call.outcome?.isAnswer) return;
    const failed: Outcome = { status: 'error', text: message, result: message };
    this.end(call, isAbort ? { status: 'stopped' } : failed, 'store');
  }

  /** Ends calls that the conversation has moved past without an answer. */
  abandon(calls: readonly Call[], source: Source): void {
    for (const call of calls) this.end(call, this.bestKnown(call), source);
  }

  /** A call with no arguments that a graph finishes on, without answering, told it to finish. */
  endSignals(source: Source): void {
    for (const call of this.open.filter(({ args }) => dequal(args, {}))) {
      this.end(call, { status: 'complete' }, source);
    }
  }

  /** Leaves a round behind for a new turn, which makes the server forget how its calls ended. */
  leaveRound(): void {
    const isBroken = this.round.some((call) => !call.outcome?.isAnswer);
    for (const call of isBroken ? this.round : []) {
      const { outcome } = call;
      if (outcome && outcome.status !== 'stopped') this.note(call, { outcome });
    }
    this.abandon(this.open, 'stream');
    this.round = [];
    this.expectNothing();
  }

  /** The latest calls that have no answer run again. Returns their cards. */
  rerun(): Card[] {
    const calls = this.round.filter((call) => !call.outcome?.isAnswer);
    for (const call of calls) call.outcome = undefined;
    this.waiting = new Set(calls);
    const cards = calls.flatMap(({ card }) => (card && !card.background ? card : []));
    for (const card of cards) this.cards.update(card, { status: 'running' });
    return cards;
  }

  /** A replay can begin in an earlier round, so no stream is taken to belong to the latest. */
  expectNothing(): void {
    this.waiting = new Set();
  }

  private bestKnown(call: Call): Outcome {
    return call.outcome ?? this.noteOf(call)?.outcome ?? { status: 'stopped' };
  }

  private take(call: Call, messageId: string, args: Call['args'] & {}, source: Source): Call {
    call.messageId = messageId;
    this.latest.set(call.id, call);
    if (source === 'stream' && dequal(call.args, args)) return call;
    call.args = args;
    const brief = this.context.tools.read(call.name, args) ?? this.noteOf(call)?.card;
    if (brief) {
      const card = this.dispatch(call, brief.name, source);
      const starts = !call.outcome && !card.background;
      const change: CardChange = { ...brief, ...(starts && { status: 'running' }) };
      this.cards.announce(card, change, source === 'store');
    }
    if (source === 'store') this.listener.restored(call);
    return call;
  }

  private end(call: Call, outcome: Outcome, source: Source): void {
    this.waiting.delete(call);
    const isNews = !dequal(call.outcome, outcome);
    if (isNews) this.listener.ending(call, outcome, source);
    else if (source === 'stream') return;
    call.outcome = outcome;

    const { card, messageId, id: toolCallId } = call;
    const { text = '', isAnswer, ...result } = outcome;
    if (this.listener.launched(call, source)) return;
    if (!card) {
      const { subagentId } = this;
      this.context.emit({ type: 'tool-result', subagentId, messageId, toolCallId, ...result });
    } else if (result.decision === 'reject' || result.decision === 'respond') {
      this.cards.update(card, { status: 'stopped', result: result.result });
    } else if (result.status === 'error' || (card.background && result.status === 'complete')) {
      this.cards.update(card, { status: 'error', error: { message: text, code: 'run' } });
    } else {
      // An approver can have changed the brief.
      const brief = isRecord(result.args) && this.context.tools.read(call.name, result.args);
      this.cards.update(card, { ...brief, status: result.status, result: result.result });
    }
  }
}
