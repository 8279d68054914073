import { dequal } from 'dequal/lite';
import { textOf } from '../content/message';
import type { Failure } from '../wire/errors';
import { messagesIn, type WireValues } from '../wire/graph-events';
import { kindOf, type WireMessage } from '../wire/messages';
import { nodeOf, taskOf } from '../wire/namespace';
import type { Source } from './calls';
import type { Card, CardChange, Cards } from './cards';
import type { Context } from './context';
import type { Graphs } from './graphs';
import type { WorkNote } from './notes';
import type { Transcript } from './transcript';

/** Notes are read whenever a thread opens, so they keep only the start of a long text. */
const MAX_NOTED_LENGTH = 2000;

/** The card of a subgraph that no call started. */
export interface WorkCard {
  readonly card: Card;
  readonly parent: Transcript;
  note: WorkNote;
  /** What its graph wrote last. */
  lastWrite?: WireValues;
}

function shorten(text: string | undefined): string | undefined {
  return text && text.length > MAX_NOTED_LENGTH ? `${text.slice(0, MAX_NOTED_LENGTH)}…` : text;
}

/** The cards that stand for a node's task, by the namespace of their graph. */
export class WorkCards {
  private readonly byNamespace = new Map<string, WorkCard>();

  constructor(
    private readonly context: Context,
    private readonly cards: Cards,
    private readonly graphs: Graphs,
  ) {}

  /** Those that have not finished, and that a resumed or retried run goes on with. */
  get unfinished(): WorkCard[] {
    return [...this.byNamespace.values()].filter(({ note }) => note.status !== 'complete');
  }

  get(namespace: string | undefined): WorkCard | undefined {
    return this.byNamespace.get(namespace ?? '');
  }

  /** The cards of the graphs that one task runs. */
  ofTask(task: string): WorkCard[] {
    return [...this.byNamespace.values()].filter(({ note }) => taskOf(note.id) === task);
  }

  /** Gives a graph a card at the end of its parent's transcript. It is not noted yet. */
  open(parent: Transcript, namespace: string, name: string, source: Source = 'stream'): WorkCard {
    const note = parent.addWork({ kind: 'card', id: namespace, name });
    const startedAt = source === 'stream' ? Date.now() : undefined;
    const work = this.add(parent, { startedAt, ...note, status: 'running' }, source === 'store');
    this.cards.update(work.card, { status: 'running' });
    const link = { stream: namespace, method: 'node', buffered: 0 } as const;
    this.context.emit({ type: 'attribution', subagentId: work.card.id, ...link });
    return work;
  }

  /** Takes back the card of a graph that turned out to be the conversation. */
  withdraw({ note, parent }: WorkCard): void {
    this.byNamespace.delete(note.id);
    this.graphs.unbind(note.id);
    parent.withdraw([note.id]);
  }

  restore(parent: Transcript, note: WorkNote, owned: readonly WireMessage[]): void {
    const known = this.get(note.id);
    const work = known?.parent === parent ? known : this.add(parent, note, true);
    const { name, status, error, description, result, startedAt, endedAt, usage } = work.note;
    const facts = { name, status, error, description, result, startedAt, endedAt, usage };
    this.cards.announce(work.card, facts, true);
    if (note.gave) this.graphs.transcriptOf(work.card).hide(note.gave);
    if (owned.length > 0) this.graphs.transcriptOf(work.card).write(owned);
  }

  /** Changes a card and its note. */
  update(work: WorkCard, change: CardChange & Partial<WorkNote> = {}): void {
    const { owns, gave, ...shown } = change;
    this.cards.update(work.card, shown);
    const note = { ...work.note, ...change };
    work.note = { ...note, description: shorten(note.description), result: shorten(note.result) };
    this.context.notes.set('work', note.id, work.note);
  }

  complete(work: WorkCard, source: Source = 'stream'): void {
    if (work.note.status === 'complete') return;
    const result = work.note.gave ? undefined : this.graphs.transcriptOf(work.card).lastWords;
    const usage = this.graphs.usageOf(work.card);
    const endedAt = source === 'stream' ? Date.now() : undefined;
    this.update(work, { status: 'complete', error: undefined, result, usage, endedAt });
  }

  fail(work: WorkCard, { isAbort, message }: Failure): void {
    const error = { message, code: 'run' };
    this.update(work, isAbort ? { status: 'stopped' } : { status: 'error', error });
  }

  /** Whether a node's update is the output of this card's graph. Updates do not name their task. */
  isOutput({ card, lastWrite = {} }: WorkCard, update: WireValues): boolean {
    const { entries, replies } = this.graphs.transcriptOf(card);
    const last = Object.values(update).flatMap(messagesIn).at(-1);
    if (last) return !!(entries.get(last.id)?.data ?? replies.get(last.id ?? ''));
    const shared = Object.keys(update).filter((key) => key in lastWrite);
    return shared.length > 0 && shared.every((key) => dequal(update[key], lastWrite[key]));
  }

  /**
   * Keeps out of the parent's transcript what a card's node hands to the parent's list. Of a node
   * that is not listed as a subagent, the last words move there, as they may be the answer.
   */
  adopt(work: WorkCard, output: readonly WireMessage[]): void {
    const { card, parent, note } = work;
    const own = this.graphs.transcriptOf(card);
    const added = output.filter(({ id }) => id && !parent.entries.get(id));
    const isListed = this.context.subagentNodes.has(nodeOf(note.id));
    const last = added.findLast((message) => kindOf(message) === 'ai' && textOf(message));
    const isOwn = (message: WireMessage): boolean =>
      isListed ||
      kindOf(message) === 'human' ||
      (message !== last && !!own.entries.get(message.id));
    const owns = added.filter(isOwn).map(({ id }) => id ?? '');
    parent.hide(owns);
    // A listed node that calls a model itself has no graph, and so no writes of its own.
    if (isListed) own.write(added);
    if (owns.length > 0) this.update(work, { owns });
    if (!last?.id || isListed || !own.entries.get(last.id)) return;
    own.hide([last.id]);
    own.withdraw([last.id]);
    this.update(work, { gave: [last.id] });
  }

  private add(parent: Transcript, note: WorkNote, restored: boolean): WorkCard {
    const { id, name } = note;
    const host = { messageId: id };
    const card = this.cards.add(id, { parentId: parent.subagentId, name, host, restored });
    const work = { card, parent, note };
    this.graphs.bind(id, card);
    this.byNamespace.set(id, work);
    return work;
  }
}
