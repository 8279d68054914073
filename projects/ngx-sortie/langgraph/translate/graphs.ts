import type { Usage } from 'ngx-sortie';
import { parentOf, ROOT } from '../wire/namespace';
import type { Card, Cards } from './cards';
import { usageIn } from './entries';
import type { Transcript } from './transcript';

/** One run of one graph, and the transcript that it writes in. */
export interface Graph {
  readonly namespace: string;
  /** The card of that transcript. Unset for the root's. */
  readonly card: Card | undefined;
  /** Whether the transcript is really its parent's, as is that of a supervisor's members. */
  readonly isShared: boolean;
}

/** The graphs of one thread whose owner is known, and their transcripts. */
export class Graphs {
  readonly rootGraph: Graph = { namespace: ROOT, card: undefined, isShared: false };

  private readonly byNamespace = new Map<string, Graph>();
  private readonly namespaces = new Map<Card | undefined, string>([[undefined, ROOT]]);
  private readonly made = new Map<Card | undefined, Transcript>();

  constructor(
    private readonly cards: Cards,
    private readonly createTranscript: (card: Card | undefined) => Transcript,
  ) {
    this.set(this.rootGraph);
  }

  get root(): Transcript {
    return this.transcriptOf(undefined);
  }

  /** The transcripts that have been written to, parents first. */
  get transcripts(): [Card | undefined, Transcript][] {
    return [...this.made];
  }

  get(namespace: string): Graph | undefined {
    return this.byNamespace.get(namespace);
  }

  /** The deepest known graph above this namespace, and its child on the way there. */
  above(namespace: string): { parent: Graph; child: string } {
    const parent = this.get(parentOf(namespace));
    return parent ? { parent, child: namespace } : this.above(parentOf(namespace));
  }

  /** Makes a graph write on a card. */
  bind(namespace: string, card: Card): Graph {
    if (!this.namespaces.has(card)) this.namespaces.set(card, namespace);
    return this.set({ namespace, card, isShared: false });
  }

  /** Makes a graph write in its parent's transcript. */
  share(namespace: string, parent: Graph): Graph {
    return this.set({ namespace, card: parent.card, isShared: true });
  }

  unbind(namespace: string): void {
    this.made.delete(this.get(namespace)?.card);
    this.byNamespace.delete(namespace);
  }

  /** The namespace of a card's graph, if that is known. */
  namespaceOf(card: Card | undefined): string | undefined {
    return this.namespaces.get(card);
  }

  /** A transcript is made on first use, since most cards of a restored thread are never opened. */
  transcriptOf(card: Card | undefined): Transcript {
    const transcript = this.made.get(card) ?? this.createTranscript(card);
    this.made.set(card, transcript);
    return transcript;
  }

  existingTranscriptOf(card: Card): Transcript | undefined {
    return this.made.get(card);
  }

  /** The card that another stands in. */
  parentOf(card: Card): Card | undefined {
    return this.cards.get(card.parentId);
  }

  /** The tokens that a card and those in it were seen to spend. */
  usageOf(card: Card): Usage | undefined {
    const isWithin = (each: Card | undefined): boolean =>
      each !== undefined && (each === card || isWithin(this.parentOf(each)));
    return usageIn(
      this.transcripts.flatMap(([owner, { entries }]) => (isWithin(owner) ? entries.all : [])),
    );
  }

  private set(graph: Graph): Graph {
    this.byNamespace.set(graph.namespace, graph);
    return graph;
  }
}
