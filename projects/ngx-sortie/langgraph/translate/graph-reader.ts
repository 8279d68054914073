import { BREAKPOINT } from '../content/interrupts';
import {
  isRecord,
  listKeysOf,
  messagesIn,
  SENT,
  writesIn,
  type ChunkMetadata,
  type GraphEvent,
  type WireUpdates,
  type WireValues,
} from '../wire/graph-events';
import { kindOf, type WireMessage } from '../wire/messages';
import { childOf, taskOf } from '../wire/namespace';
import type { Card } from './cards';
import type { Graph } from './graphs';
import { isUiMessage } from './reducers';
import { ReplyReader, taskOfChunk } from './reply-reader';
import { RunningTasks } from './running-tasks';
import { noteSpeakers, withSpeakers } from './speakers';
import type { ThreadModel } from './thread-model';
import type { Transcript } from './transcript';
import type { WorkCard } from './work-cards';

/** Reads the events of a graph whose transcript is known. */
export class GraphReader {
  private readonly running = new RunningTasks();
  private readonly replies: ReplyReader;
  /** The child graphs that have sent an event in this run. */
  private readonly entered = new Set<string>();
  private silentTasks = 0;

  constructor(private readonly model: ThreadModel) {
    this.replies = new ReplyReader(model.context, model.graphs, this.running);
  }

  beginRun(): void {
    this.running.clear();
    this.entered.clear();
    this.silentTasks = 0;
  }

  /** Notes that a child graph is at work, which one that had stopped can be again. */
  enter(namespace: string): void {
    if (this.entered.has(namespace)) return;
    this.entered.add(namespace);
    this.running.start(taskOf(namespace));
    const work = this.model.workCards.get(namespace);
    const status = work?.note.status;
    if (work && (status === 'stopped' || status === 'error')) {
      this.model.workCards.update(work, { status: 'running', error: undefined });
    }
  }

  read(graph: Graph, event: GraphEvent): void {
    switch (event.mode) {
      case 'messages':
        return this.readMessage(graph, event.data[0], event.data[1]);
      case 'updates':
        return this.readUpdates(graph, event.data);
      case 'values':
        return this.readValues(graph, event.data);
      case 'custom':
        return this.readCustom(graph, event.data);
      case 'lifecycle':
        return;
    }
  }

  /** Ends a transcript's part in a run that went well. */
  finish(card: Card | undefined): void {
    const transcript = this.model.graphs.transcriptOf(card);
    this.replies.settle(transcript, transcript.replies.all);
    this.model.states.finish(card);
  }

  complete(work: WorkCard): void {
    this.finish(work.card);
    this.model.graphs.transcriptOf(work.card).calls.endSignals('stream');
    this.model.workCards.complete(work);
  }

  private readMessage(graph: Graph, message: WireMessage, metadata?: ChunkMetadata): void {
    const kind = kindOf(message);
    if (kind === 'ai') return this.replies.read(graph, message, metadata);
    const transcript = this.model.graphs.transcriptOf(graph.card);
    if (kind === 'human' && graph.card && !graph.isShared && transcript.entries.all.length === 0) {
      transcript.write([message]);
    }
    const call = kind === 'tool' && transcript.calls.get(message.tool_call_id);
    // A launch is told from a failure by the state that comes with its update.
    if (!call || call.card?.background) return;

    if (metadata?.langgraph_triggers?.includes(SENT)) {
      const { toolStreams } = this.model;
      const task = taskOfChunk(graph.namespace, metadata);
      for (const stream of toolStreams.heldIn(transcript)) {
        if (taskOf(stream) === task) toolStreams.link(transcript, stream, call, 'stream');
      }
    }
    // The result may go to a list that no update shows.
    transcript.calls.answer(message, 'stream');
  }

  private readUpdates(graph: Graph, updates: WireUpdates): void {
    const transcript = this.model.graphs.transcriptOf(graph.card);
    for (const [node, writes] of writesIn(updates)) {
      const tasks = this.running.of(graph.namespace, node);
      const ended = updates.__metadata__?.cached ? [] : this.running.end(graph.namespace, node);
      const written = writes.flatMap((write) => this.messagesOf(graph, write));
      noteSpeakers(this.model.context.notes, transcript, node, written);
      const messages = withSpeakers(this.model.context.notes, written);
      const finished = this.handOver(graph, node, tasks, Object.assign({}, ...writes), messages);

      if (messages.length > 0) this.replies.sawList(transcript);
      this.replies.settle(transcript, transcript.replies.leftOver(ended, messages));
      for (const task of ended) this.model.sharedGraphs.end(task, messages);
      this.write(graph, writes, messages);
      const cards = ended.flatMap((task) => this.model.workCards.ofTask(task));
      for (const work of new Set([...finished, ...cards])) this.complete(work);
    }
    transcript.ui.publish();
    const interrupts = updates.__interrupt__;
    if (!interrupts) return;
    const raised = interrupts.length > 0 ? interrupts : [BREAKPOINT];
    this.model.interrupts.raise(raised, transcript, graph.namespace);
  }

  private write(graph: Graph, writes: readonly WireValues[], messages: WireMessage[]): void {
    const { graphs, states, sharedGraphs, workCards } = this.model;
    const transcript = graphs.transcriptOf(graph.card);
    for (const write of writes) {
      // A shared graph's state is its own until it hands it over.
      if (!graph.isShared) states.write(graph, write);
      transcript.ui.write(write['ui']);
    }
    if (graph.isShared) sharedGraphs.write(graph, messages);
    else transcript.write(messages);
    const work = workCards.get(graph.namespace);
    if (work && writes.length > 0) work.lastWrite = Object.assign({}, ...writes);
  }

  /** Gives a node's output to the cards of the task that wrote it, and returns those cards. */
  private handOver(
    graph: Graph,
    node: string,
    tasks: readonly string[],
    output: WireValues,
    messages: readonly WireMessage[],
  ): WorkCard[] {
    const { context, graphs, workCards } = this.model;
    const byTask = tasks.map((task) => workCards.ofTask(task));
    const matching = byTask.filter((cards) =>
      cards.some((each) => workCards.isOutput(each, output)),
    );
    const open = byTask.filter((cards) => cards.some(({ note }) => note.status !== 'complete'));
    let [cards = []] = [matching, open, byTask].find((each) => each.length === 1) ?? [];

    if (tasks.length === 0 && context.subagentNodes.has(node)) {
      // It called no model and ran no graph, so this is the first that is heard of it.
      const transcript = graphs.transcriptOf(graph.card);
      const id = messages.at(-1)?.id ?? `${transcript.entries.turnOf()}-${this.silentTasks++}`;
      const namespace = childOf(graph.namespace, { name: node, id });
      const isKnown = transcript.knows(id);
      if (!isKnown) {
        cards = [workCards.get(namespace) ?? workCards.open(transcript, namespace, node)];
      }
    }
    for (const work of cards) workCards.adopt(work, messages);
    return cards;
  }

  /** The root and the graphs that share its list have one key. A subagent's list can have any. */
  private messagesOf(graph: Graph, values: WireValues): readonly WireMessage[] {
    const keys = graph.card ? listKeysOf(values) : [this.model.context.messagesKey];
    return keys.flatMap((key) => messagesIn(values[key]));
  }

  private readValues(graph: Graph, values: WireValues): void {
    const transcript = this.model.graphs.transcriptOf(graph.card);
    const messages = messagesIn(values[this.model.context.messagesKey]);
    if (!graph.isShared && messages.length > 0 && !isPast(transcript, messages)) {
      this.model.states.replace(graph.card, values);
      transcript.replace(messages, 'store');
      transcript.ui.publish();
    }
    this.model.interrupts.raise(values.__interrupt__ ?? [], transcript, graph.namespace);
  }

  private readCustom({ card }: Graph, value: unknown): void {
    const { context, graphs } = this.model;
    const { subagentId, calls, ui } = graphs.transcriptOf(card);
    context.emit({ type: 'custom', subagentId, value });
    if (isUiMessage(value)) {
      ui.write(value);
      return ui.publish();
    }
    // The event names no call, so it is a call's only if it says so or no other is running.
    const named = isRecord(value) ? (value['tool_call_id'] ?? value['toolCallId']) : undefined;
    const running = calls.expected.filter((call) => (named ? call.id === named : !call.card));
    const [call] = running.length === 1 ? running : [];
    context.emit(
      call?.card
        ? { type: 'progress', subagentId: call.card.id, value }
        : { type: 'progress', subagentId, toolCallId: call?.id, value },
    );
  }
}

/** Whether a replay gives a state that the transcript has already grown past. */
function isPast({ entries }: Transcript, messages: readonly WireMessage[]): boolean {
  const stored = entries.all.filter(({ isStored }) => isStored);
  return messages.length < stored.length && messages.every(({ id }, at) => id === stored[at]?.id);
}
