import type { AgentEvent } from 'ngx-sortie';
import type { SubagentOptions } from '../config';
import { BackgroundTasks } from './background-tasks';
import type { Card } from './card';
import { DispatchTools } from './dispatch-tools';
import { InterruptBook } from './interrupt-book';
import { Scope } from './scope';

/** A step in which a child graph speaks although no link to its call is known. */
export interface UnlinkedStep {
  readonly scope: Scope;
  /** The inline subgraph that it runs in, if any. */
  readonly path: readonly string[];
  readonly task: string;
}

/** Turns everything that the server says of one thread into events. It sends no request. */
export class Translation {
  readonly tools: DispatchTools;
  readonly nodes: ReadonlySet<string>;
  readonly background = new BackgroundTasks(() => this.isRestoring);
  readonly root: Scope;
  /** For whoever reads the run to look up and remove. */
  readonly unlinked: UnlinkedStep[] = [];

  /** Set while stored state is read: the cards that it makes have no transcript yet. */
  isRestoring = false;
  /** Whether the end of the latest run has been passed on. */
  hasSeenEnd = true;
  /** Set when what was pieced together may differ from what the server stored. */
  needsSnapshot = false;

  private readonly cards = new Map<string, Card>();
  private readonly books = new Map<Scope, InterruptBook>();
  private outbox: AgentEvent[] = [];

  constructor(options: SubagentOptions) {
    this.tools = new DispatchTools(options);
    this.nodes = new Set(options.subagentNodes);
    this.root = new Scope(this);
  }

  /** The interrupts of the root's thread. */
  get interrupts(): InterruptBook {
    return this.interruptsOf(this.root);
  }

  /** The background subagents that wait for an answer. */
  get waitingInBackground(): Card[] {
    return [...this.books].flatMap(([{ card }, book]) => (card && !book.isEmpty ? card : []));
  }

  /** The interrupts of the thread that this scope is stored in. */
  interruptsOf({ top }: Scope): InterruptBook {
    const publish = (): void =>
      this.emit({
        type: 'interrupts',
        interrupts: [...this.books.values()].flatMap((book) => book.all),
      });
    const book = this.books.get(top) ?? new InterruptBook(publish);
    this.books.set(top, book);
    return book;
  }

  emit(event: AgentEvent): void {
    this.outbox.push(event);
  }

  /** The events since the last call. */
  take(): AgentEvent[] {
    const events = this.outbox;
    this.outbox = [];
    return events;
  }

  card(id: string | undefined): Card | undefined {
    return id === undefined ? undefined : this.cards.get(id);
  }

  /** Gives a card an id that no other has, since providers reuse the ids of calls. */
  addCard(key: string, card: Card): string {
    let id = key;
    for (let count = 2; this.cards.has(id); count++) id = `${key}#${count}`;
    this.cards.set(id, card);
    return id;
  }

  /** The scopes that one thread's runs write to, parents first. */
  scopesUnder(top: Scope): Scope[] {
    const below = [...this.cards.values()].map((card) => card.scope);
    return [top, ...below.filter((scope) => scope !== top && scope.top === top)];
  }

  /** Runs a job that reads stored state. */
  restoring(job: () => void): void {
    this.isRestoring = true;
    try {
      job();
    } finally {
      this.isRestoring = false;
    }
  }
}
