import type { AttributionMethod } from 'ngx-sortie';
import { textOf } from '../content/message';
import type { Outcome } from '../content/tool-result';
import type { Clues, Dispatch } from '../tracker/match';
import { SubagentTracker } from '../tracker/subagent-tracker';
import { messagesIn, writesIn, type GraphEvent, type WireValues } from '../wire/graph-events';
import { kindOf, type WireMessage } from '../wire/messages';
import type { Call, Source } from './calls';
import type { Card, Cards } from './cards';
import type { Context } from './context';
import type { Graphs } from './graphs';
import type { Transcript } from './transcript';

/** The streams of one round of calls that have no owner yet. */
interface Round {
  readonly messageId: string | undefined;
  readonly tracker: SubagentTracker<GraphEvent>;
  readonly streams: Set<string>;
}

/** The text of the last message of this kind, under any key. */
export function lastText(values: readonly WireValues[], kind: 'ai' | 'human'): string | undefined {
  const messages: WireMessage[] = values.flatMap((each) => Object.values(each).flatMap(messagesIn));
  const last = messages.findLast((message) => kindOf(message) === kind);
  return last && textOf(last);
}

/** Finds the call that each graph in a tool serves. */
export class ToolStreams {
  private readonly rounds = new Map<Transcript, Round>();
  /** The transcripts of ordinary tools, which show inside their calls. */
  private readonly inside = new WeakMap<Call, Card>();

  constructor(
    private readonly context: Context,
    private readonly cards: Cards,
    private readonly graphs: Graphs,
    /** Takes the events that were held, once their graph is bound. */
    private readonly release: (event: GraphEvent) => void,
  ) {}

  /** The card that a call's graphs write on, if it has run any or is a dispatch. */
  cardOf(call: Call): Card | undefined {
    return call.card ?? this.inside.get(call);
  }

  /** The streams that were held in a transcript's latest round. */
  heldIn(parent: Transcript): ReadonlySet<string> {
    return this.rounds.get(parent)?.streams ?? new Set();
  }

  /** Records an exact link between a graph and its call. */
  link(parent: Transcript, stream: string, call: Call, source: Source): void {
    if (call.card?.background || this.graphs.get(stream)?.card === (this.cardOf(call) ?? null)) {
      return;
    }
    const card = this.cardOf(call) ?? this.addInside(parent, call, source);
    const tracker = this.rounds.get(parent)?.tracker;
    if (tracker) return tracker.link(stream, card.id);
    this.bind(parent, stream, card, 'link');
  }

  /** Holds an event of a graph that has no link, until its seed or its result gives it away. */
  hold(parent: Transcript, stream: string, event: GraphEvent, seed?: WireValues): void {
    const round = this.roundOf(parent);
    round.streams.add(stream);
    round.tracker.push(stream, event, (known) => ({
      ...(event.namespace === stream && cluesIn(event, known)),
      seed: known.seed ?? (seed && lastText([seed], 'human')),
    }));
  }

  /** Matches the stored graphs of a task that ran several calls, as live streams would be. */
  matchStored(parent: Transcript, calls: readonly Call[], batch: Map<string, WireValues>): void {
    const tracker = this.createTracker(parent, calls);
    for (const [namespace, data] of batch) {
      const clues = { seed: lastText([data], 'human'), finalText: lastText([data], 'ai') };
      const nothing: GraphEvent = { mode: 'updates', namespace, data: {} };
      tracker.push(namespace, nothing, () => ({ ...clues, agentName: null }));
    }
    for (const { id, card, outcome } of calls) tracker.finish(card?.id ?? id, outcome?.text ?? '');
    tracker.close();
  }

  /** Takes a call's result, which can identify a stream that is still held. */
  finish(parent: Transcript, call: Call, { text = '' }: Outcome): void {
    this.rounds.get(parent)?.tracker.finish(call.card?.id ?? call.id, text);
  }

  /** Settles what can be settled at the end of a run, and lets go of the rest. */
  close(): void {
    for (const { tracker } of this.rounds.values()) tracker.close();
    this.rounds.clear();
  }

  private roundOf(parent: Transcript): Round {
    const { expected } = parent.calls;
    const known = this.rounds.get(parent);
    const messageId = expected[0]?.messageId;
    if (known && (messageId === undefined || known.messageId === messageId)) return known;
    const round = {
      messageId,
      tracker: this.createTracker(parent, expected),
      streams: new Set<string>(),
    };
    this.rounds.set(parent, round);
    return round;
  }

  private createTracker(parent: Transcript, calls: readonly Call[]): SubagentTracker<GraphEvent> {
    const tracker = new SubagentTracker<GraphEvent>({
      deliver: (_, event) => this.release(event),
      attribute: (stream, method, buffered, id) => {
        const card = this.cards.get(id);
        if (card) this.bind(parent, stream, card, method);
        else this.context.emit({ type: 'attribution', stream, method, buffered });
      },
    });
    const dispatches = calls.flatMap(({ card, name, args = {} }): Dispatch[] => {
      const brief = card && !card.background && this.context.tools.read(name, args);
      const isFree = card && this.graphs.namespaceOf(card) === undefined;
      return brief && isFree ? [{ ...brief, id: card.id }] : [];
    });
    const ordinary = calls.filter(({ card }) => !card).map(({ id }) => id);
    tracker.register(dispatches, ordinary);
    return tracker;
  }

  private bind(parent: Transcript, stream: string, card: Card, by: AttributionMethod): void {
    this.graphs.bind(stream, card);
    const method = card.insideCall ? 'tool' : by;
    this.context.emit({ type: 'attribution', stream, method, buffered: 0, subagentId: card.id });
    const call = parent.callOf(card);
    const noted = call && parent.calls.noteOf(call);
    if (!call || noted?.namespaces?.includes(stream)) return;
    const startedAt = noted?.startedAt ?? (card.restored ? undefined : Date.now());
    parent.calls.note(call, { namespaces: [...(noted?.namespaces ?? []), stream], startedAt });
  }

  private addInside({ subagentId: parentId }: Transcript, call: Call, source: Source): Card {
    const { id: toolCallId, name, outcome } = call;
    const origin = { parentId, host: call, toolCallId, insideCall: true };
    const card = this.cards.add(toolCallId, { ...origin, name, restored: source === 'store' });
    this.cards.update(card, { status: outcome?.status ?? 'running' });
    this.inside.set(call, card);
    return card;
  }
}

/** What an event of an unbound stream adds to what is known of it. */
function cluesIn(event: GraphEvent, known: Clues): Clues {
  if (event.mode === 'messages') {
    return { agentName: known.agentName ?? event.data[1]?.lc_agent_name ?? null };
  }
  if (event.mode !== 'updates') return {};
  const writes = writesIn(event.data).flatMap(([, each]) => each);
  return { finalText: lastText(writes, 'ai') ?? known.finalText };
}
