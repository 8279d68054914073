import { BREAKPOINT } from '../content/interrupts';
import { readFailure } from '../wire/errors';
import {
  isUnfinished,
  listKeysOf,
  messagesIn,
  resultsOf,
  type WireCheckpoint,
  type WireTask,
  type WireValues,
} from '../wire/graph-events';
import { kindOf, type WireMessage } from '../wire/messages';
import { childOf, nodeOf, ROOT, taskOf } from '../wire/namespace';
import { isActive } from '../wire/runs';
import type { Call } from './calls';
import type { Card } from './cards';
import type { Graph } from './graphs';
import type { Input, RunFacts } from './io';
import { isToolNode } from './nodes';
import type { Subgraphs } from './subgraphs';
import { linkTasks } from './task-links';
import type { ThreadModel } from './thread-model';
import type { Transcript } from './transcript';

/** Brings the transcripts in line with what the server has stored. */
export class CheckpointReader {
  /** The graphs that are being fetched to find the calls that interrupts belong to. */
  private readonly asking = new Set<string>();
  /** The cards whose transcript is wanted as soon as their graph is found. */
  private readonly wanted = new Set<Card>();

  constructor(
    private readonly model: ThreadModel,
    private readonly subgraphs: Subgraphs,
  ) {}

  /** Whether interrupts may still move to the calls that asked. */
  get isPlacingInterrupts(): boolean {
    return this.asking.size > 0;
  }

  clear(): void {
    this.asking.clear();
  }

  /** Takes the root's messages and state. */
  readValues(values: WireValues, added: readonly WireMessage[] = []): void {
    const { context, graphs, states } = this.model;
    states.replace(undefined, values);
    graphs.root.replace([...messagesIn(values[context.messagesKey]), ...added], 'store');
    graphs.root.ui.publish();
  }

  readThread(checkpoint: WireCheckpoint, run: RunFacts | undefined): void {
    const { graphs, interrupts } = this.model;
    this.readValues(checkpoint.values ?? {});
    // A task lists its interrupt until it ends, even while the run that answered it goes on.
    const answered = run?.status === 'success' ? [] : run?.answered;
    const isAbandoned = isActive(run) && !answered;
    const isPending = (id = ''): boolean => !isAbandoned && !answered?.includes(id);
    const isListed = checkpoint.tasks.some((task) => task.interrupts?.length);

    interrupts.keep(() => true);
    this.readTasks(graphs.rootGraph, checkpoint, isPending);
    if (run?.status === 'success' && checkpoint.next.length > 0 && !isListed) {
      interrupts.raise([BREAKPOINT], graphs.root, ROOT);
    }
    interrupts.dropUnconfirmed();
    this.completeUnlisted(graphs.rootGraph, checkpoint);
  }

  /** Asks for what is needed to show a card's transcript. */
  load(card: Card): void {
    const { context, graphs } = this.model;
    const namespace = graphs.namespaceOf(card);
    if (namespace !== undefined) return context.need({ type: 'checkpoint', namespace });
    const parent = graphs.parentOf(card);
    const { entries } = graphs.transcriptOf(parent);
    const { messageId } = card.host;
    this.wanted.add(card);
    context.need({
      type: 'round',
      namespace: graphs.namespaceOf(parent) ?? ROOT,
      messageId,
      turn: parent ? undefined : entries.turnOf(messageId),
      earlier: new Set(entries.upTo(messageId).map(({ id, message }) => message?.id ?? id)),
    });
  }

  /** Asks which call raised an interrupt of this graph. */
  ask(namespace: string): void {
    this.asking.add(namespace);
    this.model.context.need({ type: 'checkpoint', namespace });
  }

  readRound({ namespace, foundIn, checkpoint, batch }: Extract<Input, { type: 'round' }>): void {
    const { cards, context, graphs, toolStreams } = this.model;
    const owner = graphs.get(namespace);
    if (!owner) return;
    const graph = graphs.get(foundIn) ?? graphs.share(foundIn, owner);
    const transcript = graphs.transcriptOf(graph.card);
    const { round, links } = this.roundOf(graph, checkpoint);
    for (const [task, call] of links) this.readCall(graph, task, call);
    const [task] = checkpoint.tasks;
    if (task && batch.length > 0) {
      const first = childOf(foundIn, task);
      const named = batch.map((values, at) => [at > 0 ? `${first}|${at}` : first, values] as const);
      toolStreams.matchStored(transcript, round, new Map(named));
    }
    const startedAt = Date.parse(checkpoint.created_at ?? '') || undefined;
    for (const { card } of round) {
      const found = card && graphs.namespaceOf(card);
      if (!card || found === undefined) continue;
      cards.update(card, { startedAt });
      if (this.wanted.delete(card)) context.need({ type: 'checkpoint', namespace: found });
    }
  }

  readChild(namespace: string, checkpoint: WireCheckpoint | undefined): void {
    const { graphs, interrupts, sharedGraphs, states, workCards } = this.model;
    this.asking.delete(namespace);
    const values = checkpoint?.values;
    const graph = values && (graphs.get(namespace) ?? this.adopt(namespace, values));
    if (!graph) return;
    const transcript = graphs.transcriptOf(graph.card);
    const messages = this.listOf(graph, values);
    if (graph.isShared) {
      const start = messages.findLastIndex((message) => kindOf(message) === 'human');
      sharedGraphs.write(graph, messages.slice(start + 1));
    } else if (graph.card) {
      states.replace(graph.card, values);
      if (messages.length > 0) transcript.replace(messages, 'store');
      transcript.ui.publish();
      this.readEnding(graph.card, checkpoint);
    }
    this.readTasks(graph, checkpoint, (id) => interrupts.has(id));
    const work = workCards.get(namespace);
    if (work?.note.status === 'complete') this.completeUnlisted(graph, checkpoint);
  }

  /** Fills in what a card that was not seen to end, or whose note is short, lacks. */
  private readEnding(card: Card, checkpoint: WireCheckpoint): void {
    const { cards, graphs, workCards } = this.model;
    const work = workCards.get(graphs.namespaceOf(card));
    if (work?.note.status === 'complete') {
      const { calls, lastWords } = graphs.transcriptOf(card);
      calls.endSignals('store');
      if (work.note.result) cards.update(card, { result: lastWords });
    }
    const parent = graphs.transcriptOf(graphs.parentOf(card));
    const call = parent.callOf(card);
    if (call?.outcome && !parent.calls.noteOf(call)?.endedAt && checkpoint.created_at) {
      cards.update(card, { endedAt: Date.parse(checkpoint.created_at) });
    }
  }

  /** Gives a place to a subgraph that has not ended, and that nothing was noted of. */
  private adopt(namespace: string, values: WireValues): Graph | undefined {
    const { context, graphs, workCards } = this.model;
    const { parent } = graphs.above(namespace);
    const transcript = graphs.transcriptOf(parent.card);
    const key = this.ownListKey(transcript, values);
    if (key === undefined) return undefined;
    const isShared =
      key === context.messagesKey &&
      !context.subagentNodes.has(nodeOf(namespace)) &&
      this.subgraphs.continuesFrom(transcript, values);
    if (isShared) return graphs.share(namespace, parent);
    workCards.update(workCards.open(transcript, namespace, nodeOf(namespace), 'store'));
    return graphs.get(namespace);
  }

  private listOf({ card, isShared }: Graph, values: WireValues): readonly WireMessage[] {
    const { context, graphs } = this.model;
    const parent = card && !isShared && graphs.transcriptOf(graphs.parentOf(card));
    return messagesIn(values[(parent && this.ownListKey(parent, values)) || context.messagesKey]);
  }

  /** The list in which a child has written the most that its parent does not have. */
  private ownListKey({ entries }: Transcript, values: WireValues): string | undefined {
    const isOwn = (message: WireMessage): boolean =>
      kindOf(message) === 'ai' && !entries.get(message.id)?.isStored;
    const counts = listKeysOf(values).map((key) => ({
      key,
      count: messagesIn(values[key]).filter(isOwn).length,
    }));
    return counts.sort((a, b) => b.count - a.count).find(({ count }) => count > 0)?.key;
  }

  private roundOf(
    graph: Graph,
    { values, tasks }: WireCheckpoint,
  ): { round: readonly Call[]; links: Map<WireTask, Call> } {
    const messages = this.listOf(graph, values ?? {});
    const last = messages.findLast((message) => kindOf(message) === 'ai');
    const round = this.model.graphs.transcriptOf(graph.card).entries.get(last?.id)?.calls ?? [];
    return { round, links: linkTasks(tasks, messages, round) };
  }

  private readTasks(
    graph: Graph,
    checkpoint: WireCheckpoint,
    isPending: (id: string | undefined) => boolean,
  ): void {
    const { context, graphs, interrupts, workCards } = this.model;
    const transcript = graphs.transcriptOf(graph.card);
    const { links } = this.roundOf(graph, checkpoint);
    for (const task of checkpoint.tasks) {
      const namespace = childOf(graph.namespace, task);
      const call = links.get(task);
      if (call) this.readCall(graph, task, call);
      for (const work of workCards.ofTask(namespace)) {
        const isOpen = work.note.status !== 'complete';
        if (isOpen && task.error) workCards.fail(work, readFailure(task.error));
      }
      if (!isUnfinished(task)) continue;

      const child = graphs.get(namespace);
      const pending = task.error ? [] : (task.interrupts?.filter(({ id }) => isPending(id)) ?? []);
      // A child's checkpoint lists only the tasks whose node the root graph has too.
      if (child) interrupts.raise(pending, graphs.transcriptOf(child.card), namespace);
      else interrupts.raise(pending, transcript, graph.namespace, call);
      // A subgraph that has not ended keeps its messages in its own checkpoint.
      const isSubgraph = child
        ? child.isShared
        : !!task.checkpoint && !call && !isToolNode(task.name, transcript.calls);
      if (pending.length > 0 && (child || isSubgraph)) this.ask(namespace);
      else if (isSubgraph) context.need({ type: 'checkpoint', namespace });
    }
  }

  private readCall(graph: Graph, task: WireTask, call: Call): void {
    const transcript = this.model.graphs.transcriptOf(graph.card);
    const namespace = childOf(graph.namespace, task);
    if (call.card) this.model.toolStreams.link(transcript, namespace, call, 'store');
    // A later turn drops the results of a step that did not finish.
    const answer = resultsOf(task).find((message) => message.tool_call_id === call.id);
    if (answer) transcript.calls.answer(answer, 'store', call);
    else if (task.error) transcript.calls.fail(call, readFailure(task.error));
  }

  /** A card that was last noted as running has ended if its graph's parent has moved on. */
  private completeUnlisted(graph: Graph, { tasks }: WireCheckpoint): void {
    const { graphs, workCards } = this.model;
    const transcript = graphs.transcriptOf(graph.card);
    const open = tasks.filter(isUnfinished).map((task) => childOf(graph.namespace, task));
    for (const work of workCards.unfinished) {
      const isOpen = open.some((task) => taskOf(work.note.id).startsWith(task));
      const isRunning = work.parent === transcript && work.note.status === 'running';
      if (isRunning && !isOpen) workCards.complete(work, 'store');
    }
  }
}
