import type { State } from 'ngx-sortie';
import { listKeysOf, type WireValues } from '../wire/graph-events';
import type { Card } from './cards';
import type { Context } from './context';
import type { Graph, Graphs } from './graphs';

/** Keeps each transcript's state current, and asks for what the stream cannot say. */
export class States {
  constructor(
    private readonly context: Context,
    private readonly graphs: Graphs,
  ) {}

  /** Takes what a node wrote. */
  write({ card }: Graph, update: WireValues): void {
    const { state } = this.graphs.transcriptOf(card);
    let mustFetch = false;
    this.change(card, () => (mustFetch = state.write(this.withoutMessages(card, update))));
    if (mustFetch) this.fetch(card, false);
  }

  /** Takes values that were fetched during a run, or that a child started from. */
  merge(card: Card | undefined, values: WireValues): void {
    const { state } = this.graphs.transcriptOf(card);
    this.change(card, () => state.merge(this.withoutMessages(card, values)));
  }

  /** Takes a stored state. */
  replace(card: Card | undefined, values: WireValues): void {
    const { state, ui } = this.graphs.transcriptOf(card);
    this.change(card, () => state.replace(this.withoutMessages(card, values)));
    ui.replace(values['ui']);
  }

  /** Asks once more when a graph has ended, since an earlier reply may have missed a write. */
  finish(card: Card | undefined): void {
    this.fetch(card, true);
    this.graphs.transcriptOf(card).state.settle();
  }

  private fetch(card: Card | undefined, isFinal: boolean): void {
    const keys = this.graphs.transcriptOf(card).state.keysToFetch;
    const namespace = this.graphs.namespaceOf(card);
    if (keys.length === 0 || namespace === undefined) return;
    this.context.need({ type: 'state', namespace, keys, isFinal });
  }

  private change(card: Card | undefined, job: () => void): void {
    const { state, subagentId } = this.graphs.transcriptOf(card);
    const before = state.values;
    job();
    if (state.values === before) return;
    this.context.emit({ type: 'state', subagentId, state: state.values });
  }

  /** A child's own list can have any key. */
  private withoutMessages(card: Card | undefined, values: WireValues): State {
    const lists = [this.context.messagesKey, '__interrupt__', ...(card ? listKeysOf(values) : [])];
    return Object.fromEntries(Object.entries(values).filter(([key]) => !lists.includes(key)));
  }
}
