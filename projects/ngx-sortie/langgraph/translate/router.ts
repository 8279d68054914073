import { toAgentError, TransportError } from 'ngx-sortie';
import type { GraphEvent, WireValues } from '../wire/graph-events';
import { kindOf } from '../wire/messages';
import { nodeOf, ROOT } from '../wire/namespace';
import type { Call } from './calls';
import type { GraphReader } from './graph-reader';
import type { Graph } from './graphs';
import { isToolNode } from './nodes';
import { taskOfChunk } from './reply-reader';
import { showsMessage, type Subgraphs } from './subgraphs';
import type { ThreadModel } from './thread-model';

/** Sends each event of a run to the graph that it belongs to, and finds out what new graphs are. */
export class Router {
  /** Events that wait for a seed, or behind one that does. Waiting together keeps them in order. */
  private queue: GraphEvent[] = [];
  /** A seed is `null` while it is on its way, and unset if the server gave none. */
  private readonly seeds = new Map<string, WireValues | null | undefined>();
  /** The updates of subgraphs that have shown no message yet. */
  private readonly silent = new Map<string, GraphEvent[]>();

  constructor(
    private readonly model: ThreadModel,
    private readonly reader: GraphReader,
    private readonly subgraphs: Subgraphs,
  ) {}

  /** Forgets what an earlier run left. */
  clear(): void {
    this.queue = [];
    this.seeds.clear();
    this.silent.clear();
  }

  receive(event: GraphEvent): void {
    if (this.queue.length === 0 && this.tryRoute(event)) return;
    this.queue.push(event);
    // Asking ahead lets the seeds of parallel children travel together.
    const isNew = event.mode === 'messages' && !this.model.graphs.get(event.namespace);
    if (isNew && !event.data?.[1]?.lc_tool_call_id) this.hasSeed(event.namespace);
  }

  receiveSeed(namespace: string, values: WireValues | undefined): void {
    if (this.seeds.get(namespace) !== null) return;
    this.seeds.set(namespace, values);
    const blocked = this.queue.findIndex((event) => !this.tryRoute(event));
    this.queue = blocked < 0 ? [] : this.queue.slice(blocked);
  }

  /** Routes an event that has already had its turn, and so cannot wait. */
  replay(event: GraphEvent): void {
    this.route(event, false);
  }

  /** A malformed event is skipped, so that it does not cost the rest of the run. */
  private tryRoute(event: GraphEvent): boolean {
    try {
      return this.route(event, true);
    } catch (error) {
      if (error instanceof TransportError) throw error;
      const message = `Skipped a malformed ${event.mode} event: ${toAgentError(error).message}`;
      this.model.context.emit({ type: 'warning', message });
      return true;
    }
  }

  /** Returns `false` if the event has to wait for a seed. */
  private route(event: GraphEvent, canWait: boolean): boolean {
    const { namespace } = event;
    const graph = this.model.graphs.get(namespace);
    if (!graph) return this.routeToNew(event, canWait);

    const task = this.separateTaskOf(graph, event);
    // Not a spread, which apps compile to a helper that shows in a profile.
    if (task) return this.route(Object.assign({}, event, { namespace: task }), false);
    if (namespace !== ROOT) {
      this.reader.enter(namespace);
      const earlier = this.subgraphs.review(namespace, event);
      for (const each of earlier ?? []) this.replay(each);
      if (earlier) return this.route(event, false);
    }
    this.reader.read(graph, event);
    return true;
  }

  /** A model that a tool or a subagent's node calls itself streams as if its graph had. */
  private separateTaskOf(graph: Graph, event: GraphEvent): string | undefined {
    if (event.mode !== 'messages') return undefined;
    const [message, metadata] = event.data;
    const node = metadata?.langgraph_node ?? '';
    const { context, graphs } = this.model;
    const isSeparate =
      context.subagentNodes.has(node) || isToolNode(node, graphs.transcriptOf(graph.card).calls);
    if (!isSeparate || kindOf(message) !== 'ai') return undefined;
    return graph.namespace.endsWith(taskOfChunk(ROOT, metadata))
      ? undefined
      : taskOfChunk(graph.namespace, metadata);
  }

  private routeToNew(event: GraphEvent, canWait: boolean): boolean {
    const { graphs, toolStreams } = this.model;
    const { parent, child } = graphs.above(event.namespace);
    const transcript = graphs.transcriptOf(parent.card);
    const { calls } = transcript;
    const isListed = this.model.context.subagentNodes.has(nodeOf(child));
    const hasDispatch = calls.expected.some(({ name }) => this.model.context.tools.has(name));
    const isInTool = !isListed && (hasDispatch || isToolNode(nodeOf(child), calls));
    if (!isInTool) return this.routeToSubgraph(parent, child, event, canWait);

    const call = this.linkedCall(parent, child, event);
    if (call) toolStreams.link(transcript, child, call, 'stream');
    if (graphs.get(child)) return this.route(event, canWait);

    const isOwnChunk = event.mode === 'messages' && event.namespace === child;
    if (isOwnChunk && hasDispatch && canWait && !this.hasSeed(child)) return false;
    toolStreams.hold(transcript, child, event, this.seeds.get(child) ?? undefined);
    return true;
  }

  /** The call that an event, or the lack of any other call, links a new stream to for certain. */
  private linkedCall(parent: Graph, child: string, event: GraphEvent): Call | undefined {
    const transcript = this.model.graphs.transcriptOf(parent.card);
    const { calls } = transcript;
    const isOwn = event.namespace === child;
    if (isOwn && event.mode === 'lifecycle' && event.data.tool_call_id) {
      return calls.get(event.data.tool_call_id);
    }
    const id = isOwn && event.mode === 'messages' ? event.data[1]?.lc_tool_call_id : undefined;
    // An ordinary tool's graph inherits the id of the call above it, which says nothing.
    if (id && id !== parent.card?.toolCallId && calls.get(id)) return calls.get(id);
    const [only, ...others] = calls.expected;
    const isFirst = !this.model.toolStreams.heldIn(transcript).has(child);
    return others.length === 0 && isFirst ? only : undefined;
  }

  private routeToSubgraph(
    parent: Graph,
    child: string,
    event: GraphEvent,
    canWait: boolean,
  ): boolean {
    const earlier = this.silent.get(child) ?? [];
    const isListed = this.model.context.subagentNodes.has(nodeOf(child));
    if (!isListed && !showsMessage(event)) {
      if (event.mode === 'custom') this.reader.read(parent, event);
      else this.silent.set(child, earlier).get(child)?.push(event);
      this.reader.enter(child);
      return true;
    }
    if (canWait && this.subgraphs.needsSeed(parent, child) && !this.hasSeed(child)) return false;
    this.subgraphs.place(parent, child, event, this.seeds.get(child) ?? undefined);
    this.reader.enter(child);
    this.silent.delete(child);
    for (const each of earlier) this.replay(each);
    return this.route(event, canWait);
  }

  /** Says whether the server has answered for a graph's seed, and asks for it the first time. */
  private hasSeed(namespace: string): boolean {
    if (this.seeds.has(namespace)) return this.seeds.get(namespace) !== null;
    this.seeds.set(namespace, null);
    this.model.context.need({ type: 'seed', namespace });
    return false;
  }
}
