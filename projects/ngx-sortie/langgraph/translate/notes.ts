import type { AgentError, Usage, WorkStatus } from 'ngx-sortie';
import type { Outcome } from '../content/tool-result';

/** What a card's own stream showed, which its parent's state does not hold. */
export interface CardFacts {
  readonly startedAt?: number;
  readonly endedAt?: number;
  /** With that of its descendants. */
  readonly usage?: Usage;
}

/** What is known of a call beyond the messages that the server keeps. */
export interface CallNote extends CardFacts {
  /** The graphs that it ran. */
  readonly namespaces?: readonly string[];
  /** Set for a call whose card takes the place of its row, though its tool is not listed. */
  readonly card?: { readonly name: string; readonly description: string };
  /** How it ended, where the next turn overwrote that. */
  readonly outcome?: Outcome;
  /** The thread of the background task that it started. */
  readonly threadId?: string;
}

/** Work that has no message in the state: a subgraph's card, a step, or a hidden model call. */
export interface WorkNote extends CardFacts {
  readonly kind: 'card' | 'step' | 'hidden';
  readonly id: string;
  readonly name: string;
  /** The messages that it followed, latest first. It stands after the first that was stored. */
  readonly after: readonly string[];
  /** Its place among the notes. */
  readonly order: number;
  /** The namespace of the card that it stands in. Unset in the root's transcript. */
  readonly owner?: string;
  readonly status?: WorkStatus;
  readonly error?: AgentError;
  readonly description?: string;
  readonly result?: string;
  /** The messages that its node wrote to the parent's list, and that show only on its card. */
  readonly owns?: readonly string[];
  /** The messages of its graph that show in the parent's transcript, and not on its card. */
  readonly gave?: readonly string[];
}

/** The kinds of note, each stored under `KIND:ID`. */
export interface NoteKinds {
  readonly call: CallNote;
  readonly work: WorkNote;
  /** The message that a UI component stands in, if it named none. */
  readonly ui: string;
  /** Who wrote a human message that holds a model's words. */
  readonly speaker: string;
  /** The turn in which a summary was written. */
  readonly summary: string;
  /** A run whose `subagentNodes` have all been noted. */
  readonly run: true;
}

/** Notes by their keys. */
export type NoteRecords = Readonly<Record<string, unknown>>;

/**
 * What a run's stream said and the server's state does not. Noting it while the run is live spares
 * a later reader the thread's history, where every step is a whole copy of the thread.
 */
export class Notes {
  private readonly records = new Map<string, unknown>();
  /** The keys of work notes, by their owner. */
  private readonly work = new Map<string | undefined, Set<string>>();

  constructor(private readonly save: (key: string, value: unknown) => void) {}

  get size(): number {
    return this.records.size;
  }

  /** Takes notes that were stored. */
  load(records: NoteRecords): void {
    for (const [key, value] of Object.entries(records)) this.put(key, value);
  }

  get<Kind extends keyof NoteKinds>(kind: Kind, id: string): NoteKinds[Kind] | undefined {
    // A key's prefix says what its value is.
    return this.records.get(`${kind}:${id}`) as NoteKinds[Kind] | undefined;
  }

  set<Kind extends keyof NoteKinds>(kind: Kind, id: string, value: NoteKinds[Kind]): void {
    const key = `${kind}:${id}`;
    if (JSON.stringify(this.records.get(key)) === JSON.stringify(value)) return;
    this.put(key, value);
    this.save(key, value);
  }

  /** The work in one transcript, in order. */
  workIn(owner: string | undefined): WorkNote[] {
    return [...(this.work.get(owner) ?? [])]
      .flatMap((id) => this.get('work', id) ?? [])
      .sort((a, b) => a.order - b.order);
  }

  private put(key: string, value: unknown): void {
    this.records.set(key, value);
    const note = key.startsWith('work:') && this.get('work', key.slice('work:'.length));
    if (note) this.work.set(note.owner, (this.work.get(note.owner) ?? new Set()).add(note.id));
  }
}
