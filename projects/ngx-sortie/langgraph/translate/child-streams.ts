import { SubagentTracker } from '../tracker/subagent-tracker';
import { readFailure } from '../wire/errors';
import {
  callOfTask,
  nodeOf,
  segmentOf,
  writtenMessages,
  type GraphEvent,
  type WireTask,
} from '../wire/graph-events';
import type { Call } from './calls';
import { Card } from './card';
import { cluesIn } from './clues';
import type { Scope } from './scope';
import type { Translation } from './translation';

/** What LangChain's agents and LangGraph's guides call the node that runs tools. */
const TOOL_NODES = new Set(['tools', 'tool_node', 'action']);

/** Sends the events of a transcript's child graphs to where they belong. */
export class ChildStreams {
  readonly tracker: SubagentTracker<GraphEvent>;

  /** Streams are named by their namespace below this transcript's own. */
  private readonly callsByStream = new Map<string, Call>();
  private readonly nodeCards = new Map<string, Card>();
  /** Subgraphs that are neither tools nor subagents. They write in this transcript. */
  private readonly inline = new Set<string>();
  /** The message whose calls' links were last asked for. */
  private lookedUp: string | undefined;

  constructor(
    private readonly scope: Scope,
    private readonly translation: Translation,
  ) {
    this.tracker = new SubagentTracker<GraphEvent>({
      deliver: (id, event) => translation.card(id)?.scope.receive(event),
      attribute: (stream, method, buffered, subagentId) => {
        const card = translation.card(subagentId);
        if (card) card.namespace = scope.namespaceOf(stream);
        // An ordinary tool rarely runs a graph, so its link is not worth a word.
        if (method === 'tool') return;
        translation.emit({
          type: 'attribution',
          stream: scope.namespaceOf(stream),
          method,
          buffered,
          subagentId,
        });
      },
    });
  }

  /** Whether a model called from this task speaks for a tool or a subagent, not for this transcript. */
  claims(task: string, path: readonly string[]): boolean {
    const node = nodeOf(task);
    if (
      (TOOL_NODES.has(node) && (node === 'tools' || this.scope.calls.open.length > 0)) ||
      this.translation.nodes.has(node)
    ) {
      return true;
    }
    return this.callsByStream.size > 0 && this.callsByStream.has([...path, task].join('|'));
  }

  /** `path` leads to the inline subgraph that the event's namespace starts from. */
  route(event: GraphEvent, path: readonly string[]): void {
    const [segment = '', ...rest] = event.namespace;
    const task = [...path, segment].join('|');
    // A task's second and later graphs get a number after its name.
    const number = /^\d+$/.test(rest[0] ?? '') ? rest.shift() : undefined;
    const stream = number ? `${task}|${number}` : task;
    // Not a spread, which apps compile to a helper that shows in a profile.
    const inner: GraphEvent = Object.assign({}, event, { namespace: rest });

    if (this.translation.nodes.has(nodeOf(segment))) {
      return this.nodeCard(task).scope.receive(inner);
    }

    const isTool =
      this.claims(segment, path) || (!this.inline.has(task) && this.scope.calls.open.length > 0);
    if (!isTool) {
      this.inline.add(task);
      return this.scope.receive(inner, stream.split('|'));
    }
    const isUnbound = this.tracker.ownerOf(stream) === undefined;
    const call = isUnbound ? (this.callsByStream.get(task) ?? this.callNamedBy(inner)) : undefined;
    if (call) this.link(stream, call, this.callsByStream.has(task));
    this.tracker.push(stream, inner, (known) => cluesIn(inner, known));

    const lacksLink =
      isUnbound && !call && inner.mode === 'messages' && !this.scope.top.getsSnapshots;
    const [round] = lacksLink ? this.scope.calls.open : [];
    if (round && round.messageId !== this.lookedUp) {
      this.lookedUp = round.messageId;
      this.translation.unlinked.push({ scope: this.scope, path, task });
    }
  }

  /** Follows a task as it starts or ends, or as a checkpoint lists it. Returns the call that it runs. */
  track(task: WireTask, path: readonly string[], linked?: Call): Call | undefined {
    const stream = [...path, segmentOf(task)].join('|');
    if (this.translation.nodes.has(task.name)) {
      this.trackNode(task, this.nodeCard(stream));
      return undefined;
    }

    const { calls } = this.scope;
    const call = linked ?? this.callsByStream.get(stream) ?? this.callOf(task);
    if (!call) return undefined;
    this.link(stream, call);
    if (task.input) calls.start(call);
    if (task.error) calls.fail(call, readFailure(task.error));
    return call;
  }

  /** Says whether a stored task is neither a tool's nor a subagent's, and if so notes it as inline. */
  takeAsInline(task: WireTask, path: readonly string[]): boolean {
    const segment = segmentOf(task);
    if (this.claims(segment, path)) return false;
    this.inline.add([...path, segment].join('|'));
    return true;
  }

  /** The card that a task's graph belongs to, if that is known. */
  cardOf(task: WireTask, path: readonly string[] = []): Card | undefined {
    const stream = [...path, segmentOf(task)].join('|');
    return (
      this.nodeCards.get(stream) ?? this.translation.card(this.tracker.ownerOf(stream) ?? undefined)
    );
  }

  /** The card of a node's task. It follows the message that was the latest when it started. */
  private nodeCard(stream: string): Card {
    let card = this.nodeCards.get(stream);
    if (card && this.translation.isRestoring) card.announce();
    if (card) return card;
    const name = nodeOf(stream.split('|').at(-1) ?? stream);
    card = new Card(stream, this.scope, { messageId: stream }, name, this.translation);
    card.namespace = this.scope.namespaceOf(stream);
    this.nodeCards.set(stream, card);
    card.update({ status: 'running' });
    this.translation.emit({
      type: 'attribution',
      stream: card.namespace,
      method: 'node',
      buffered: 0,
      subagentId: card.id,
    });
    return card;
  }

  /** Middleware also writes tool messages, such as a refusal, so only a push task's result links. */
  private callOf(task: WireTask): Call | undefined {
    return task.input || TOOL_NODES.has(task.name)
      ? this.scope.calls.get(callOfTask(task))
      : undefined;
  }

  /** An ordinary tool's graph inherits the id of this transcript's own call, so that one says nothing. */
  private callNamedBy(event: GraphEvent): Call | undefined {
    const isChunk = event.mode === 'messages' && event.namespace.length === 0;
    const id = isChunk ? event.data[1]?.lc_tool_call_id : undefined;
    return id === this.scope.card?.origin.toolCallId ? undefined : this.scope.calls.get(id);
  }

  /** Without `isWholeTask`, the stream's task may be running other calls too. */
  link(stream: string, call: Call, isWholeTask = true): void {
    if (isWholeTask) this.callsByStream.set(stream, call);
    this.tracker.link(stream, call.card && !call.card.origin.background ? call.card.id : null);
  }

  private trackNode({ input, result, error, interrupts }: WireTask, card: Card): void {
    if (error) {
      const { isAbort, message } = readFailure(error);
      card.update(
        isAbort ? { status: 'stopped' } : { status: 'error', error: { message, code: 'run' } },
      );
    } else if (input !== undefined) {
      if (card.status !== 'complete') card.update({ status: 'running' });
    } else if (result && !interrupts?.length) {
      card.update({ status: 'complete', result: card.adopt(writtenMessages(result)) });
    }
  }
}
