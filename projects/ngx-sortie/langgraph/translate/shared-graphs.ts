import { kindOf, type WireMessage } from '../wire/messages';
import { nodeOf, parentOf, taskOf } from '../wire/namespace';
import type { Context } from './context';
import { usageIn } from './entries';
import type { Graph, Graphs } from './graphs';
import type { WorkCards } from './work-cards';

interface Written {
  readonly graph: Graph;
  /** The messages that it started after. */
  readonly after: readonly string[];
  readonly ids: Set<string>;
}

/**
 * Keeps track of what subgraphs write in their parent's transcript. The parent's list gets only
 * what a subgraph hands over when it ends, and the rest must not be lost or taken for the answer.
 */
export class SharedGraphs {
  private readonly written = new Map<string, Written>();

  constructor(
    private readonly context: Context,
    private readonly graphs: Graphs,
    private readonly workCards: WorkCards,
  ) {}

  /** Takes what a node of a shared graph wrote. Its prompts are not the user's. */
  write(graph: Graph, messages: readonly WireMessage[]): void {
    const transcript = this.graphs.transcriptOf(graph.card);
    const own = messages.filter((each) => kindOf(each) === 'ai' || kindOf(each) === 'tool');
    const { ids } = this.writtenBy(graph);
    for (const { id } of own) if (id && !transcript.entries.get(id)?.isStored) ids.add(id);
    transcript.write(own, { isStored: false });
  }

  /** Deals with what the graphs of a task that has ended leave out of its output. */
  end(task: string, output: readonly WireMessage[]): void {
    for (const [namespace, written] of this.written) {
      if (taskOf(namespace) !== task) continue;
      this.written.delete(namespace);
      this.keepRest(written, new Set(output.map(({ id }) => id)));
    }
  }

  private keepRest({ graph, after, ids }: Written, output: ReadonlySet<WireMessage['id']>): void {
    const { namespace: id, card } = graph;
    const parent = this.graphs.transcriptOf(card);
    const entries = [...ids].flatMap((each) => parent.entries.get(each) ?? []);
    const rest = entries.filter((entry) => !output.has(entry.id));
    if (!rest.some(({ data }) => data)) return;

    if (rest.length === entries.length) {
      // It only read the conversation, so all that it said was work.
      parent.withdraw([...ids]);
      const work = this.workCards.open(parent, id, nodeOf(id));
      this.graphs.transcriptOf(work.card).write(rest.flatMap(({ message }) => message ?? []));
      return this.workCards.complete(work);
    }
    // The rest stays where it is. A later reader gets a card, and fetches it from the subgraph.
    const { notes } = this.context;
    const owner = card && this.graphs.namespaceOf(card);
    const place = { owner, after, order: notes.get('work', id)?.order ?? notes.size };
    const gave = [...ids].filter((each) => output.has(each));
    const facts = { name: nodeOf(id), status: 'complete', usage: usageIn(rest), gave } as const;
    notes.set('work', id, { kind: 'card', id, ...place, ...facts });
    if (!parent.entries.get(id)) parent.entries.set({ id, calls: [], isStored: false });
  }

  /** What a subgraph of a shared graph writes counts as the outer one's. */
  private writtenBy(graph: Graph): Written {
    const outer = this.graphs.get(parentOf(graph.namespace));
    if (outer?.isShared) return this.writtenBy(outer);
    const written = this.written.get(graph.namespace) ?? {
      graph,
      after: this.graphs.transcriptOf(graph.card).entries.anchors,
      ids: new Set(),
    };
    this.written.set(graph.namespace, written);
    return written;
  }
}
