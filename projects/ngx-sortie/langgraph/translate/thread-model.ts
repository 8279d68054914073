import type { Outcome } from '../content/tool-result';
import type { GraphOptions } from '../config';
import type { GraphEvent } from '../wire/graph-events';
import { BackgroundTasks } from './background-tasks';
import type { Call, Source } from './calls';
import { Cards, type Card } from './cards';
import { Context } from './context';
import { Graphs } from './graphs';
import { PendingInterrupts } from './pending-interrupts';
import { SharedGraphs } from './shared-graphs';
import { States } from './states';
import { ToolStreams } from './tool-streams';
import { Transcript } from './transcript';
import { WorkCards } from './work-cards';

/** What the model asks of whatever reads events into it. */
export interface ModelListener {
  /** An event that was held has its owner now. */
  release(event: GraphEvent): void;
  /** A card's call has returned, so its graph has ended. */
  finish(card: Card): void;
}

/** All that is known of one thread. The readers of events and of checkpoints write to it. */
export class ThreadModel {
  readonly context: Context;
  readonly cards: Cards;
  readonly graphs: Graphs;
  readonly states: States;
  readonly toolStreams: ToolStreams;
  readonly workCards: WorkCards;
  readonly sharedGraphs: SharedGraphs;
  readonly backgroundTasks: BackgroundTasks;
  readonly interrupts = new PendingInterrupts();

  /** `rootId` is the card of a background task, if this is that task's own thread. */
  constructor(
    options: GraphOptions,
    private readonly rootId: string | undefined,
    private readonly listener: ModelListener,
  ) {
    const context = (this.context = new Context(options));
    const cards = (this.cards = new Cards(context));
    const graphs = (this.graphs = new Graphs(cards, (card) => this.createTranscript(card)));
    this.states = new States(context, graphs);
    this.toolStreams = new ToolStreams(context, cards, graphs, listener.release);
    this.workCards = new WorkCards(context, cards, graphs);
    this.sharedGraphs = new SharedGraphs(context, graphs, this.workCards);
    this.backgroundTasks = new BackgroundTasks(context, cards);
  }

  private createTranscript(card: Card | undefined): Transcript {
    const { graphs, workCards } = this;
    const transcript: Transcript = new Transcript(this.context, this.cards, {
      subagentId: card?.id ?? this.rootId,
      owner: () => card && graphs.namespaceOf(card),
      inherits: (id) => card !== undefined && this.inherits(card, id),
      briefed: (description) => {
        const work = card && workCards.get(graphs.namespaceOf(card));
        if (work && work.card === card) workCards.update(work, { description });
      },
      restoredCard: (note, owned) => workCards.restore(transcript, note, owned),
      restored: (call) => this.restoreCall(transcript, call),
      ending: (call, outcome, source) => this.endCall(transcript, call, outcome, source),
      launched: (call, source) => this.backgroundTasks.receive(call, transcript, source),
    });
    return transcript;
  }

  /** A fork and a subgraph start with what their parent had at the time. */
  private inherits(card: Card, messageId: string): boolean {
    const parent = this.graphs.parentOf(card);
    const { entries } = this.graphs.transcriptOf(parent);
    if (entries.get(messageId)) return entries.isAtOrBefore(messageId, card.host.messageId);
    return parent !== undefined && this.inherits(parent, messageId);
  }

  private restoreCall(parent: Transcript, call: Call): void {
    const { namespaces = [], startedAt, endedAt, usage } = parent.calls.noteOf(call) ?? {};
    for (const namespace of namespaces) this.toolStreams.link(parent, namespace, call, 'store');
    const card = this.toolStreams.cardOf(call);
    const facts = { startedAt, endedAt, usage };
    if (card && namespaces.length > 0) this.cards.announce(card, facts, true);
  }

  private endCall(parent: Transcript, call: Call, outcome: Outcome, source: Source): void {
    // First, so that a stream which this result identifies is on its card before the card ends.
    this.toolStreams.finish(parent, call, outcome);
    const card = this.toolStreams.cardOf(call);
    const namespace = card && this.graphs.namespaceOf(card);
    if (card?.insideCall) this.cards.update(card, { status: outcome.status });
    if (!card || namespace === undefined) return;

    if (source === 'store') {
      // The stream did not show it end, so it has said more than the page has.
      const isShown = !card.restored || this.graphs.existingTranscriptOf(card);
      if (isShown && outcome.status !== 'stopped') {
        this.context.need({ type: 'checkpoint', namespace });
      }
    } else if (outcome.isAnswer) {
      this.listener.finish(card);
      const noted = parent.calls.noteOf(call);
      const facts = { endedAt: Date.now(), usage: this.graphs.usageOf(card) };
      if (!noted?.endedAt && !card.restored) parent.calls.note(call, facts);
    }
  }
}
