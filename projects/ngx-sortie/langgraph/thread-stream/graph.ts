import { dequal } from 'dequal/lite';
import { nodeOf, type WireTask, type WireValues } from '../wire/graph-events';
import type { WireMessage } from '../wire/messages';

/** One namespace of a run: the root graph, or a task and the graph that it may run. */
export class Graph {
  /** The tool calls that this task runs. */
  readonly calls = new Set<string>();
  /** The calls of this graph that are running now. */
  readonly running = new Set<string>();
  /** Whether its task has been announced. */
  isOpen = false;
  isInterrupted = false;
  /** Its first state, while that waits for the link that may follow it. */
  held: WireValues | undefined;
  /** The children that have ended since its last state. */
  ended: Graph[] = [];
  /** Its messages by id, from its first state on. */
  messages: ReadonlyMap<string | number, WireMessage> | undefined;

  private readonly children = new Map<string, Graph>();

  constructor(
    readonly namespace: readonly string[] = [],
    readonly parent?: Graph,
  ) {}

  /** The task that runs it. A bare number marks a task's further graphs, which have none of their own. */
  get task(): Pick<WireTask, 'id' | 'name'> | undefined {
    const segment = this.namespace.at(-1);
    if (!segment?.includes(':')) return undefined;
    const name = nodeOf(segment);
    return { name, id: segment.slice(name.length + 1) };
  }

  at(namespace: readonly string[]): Graph {
    return namespace.reduce<Graph>((graph, segment) => graph.child(segment), this);
  }

  /** The child that runs this call and no other. */
  runnerOf(callId: string): Graph | undefined {
    return [...this.children.values()].findLast(
      ({ calls }) => calls.size === 1 && calls.has(callId),
    );
  }

  /** Takes its latest messages, and says how they differ from the last. */
  update(messages: readonly WireMessage[]): { written: WireMessage[]; hasRemoved: boolean } {
    const old = this.messages ?? new Map<string | number, WireMessage>();
    const now = new Map(messages.map((message, index) => [message.id ?? index, message]));
    this.messages = now;
    return {
      written: [...now].flatMap(([id, message]) => (dequal(old.get(id), message) ? [] : message)),
      hasRemoved: [...old.keys()].some((id) => !now.has(id)),
    };
  }

  private child(segment: string): Graph {
    let child = this.children.get(segment);
    if (!child) this.children.set(segment, (child = new Graph([...this.namespace, segment], this)));
    return child;
  }
}
