import type { RunSink } from '../client/wire';
import {
  writtenMessages,
  type GraphPayload,
  type WireTask,
  type WireValues,
} from '../wire/graph-events';
import { kindOf, type WireMessage } from '../wire/messages';
import { Graph } from './graph';
import type { LifecycleStep, MessageStep, ThreadEvent, ToolStep } from './protocol';
import { Replies } from './replies';

/** Stands for the node that wrote something, which `values` does not name. No real one has a colon. */
const SOME_NODE = ':node';

const isHuman = (message: WireMessage): boolean => kindOf(message) === 'human';

const inputOf = (callId: string | undefined): WireTask['input'] =>
  callId ? [{ id: callId, name: '', args: {} }] : {};

/** Turns one run's thread events into the events that the run stream would send. */
export class Decoder {
  /** Whether the run did something that only the stored thread tells in full. */
  hasGaps = false;

  private readonly root = new Graph();
  private readonly replies: Replies;
  private readonly thrown: { graph: Graph; step: ToolStep }[] = [];

  constructor(
    private readonly sink: Pick<RunSink, 'receive' | 'warn'>,
    /** JS sends a model's or a tool's events on its task's namespace, and Python on its graph's. */
    private readonly namesTasks: boolean,
  ) {
    this.replies = new Replies((message) => sink.warn(message));
  }

  read({ method, params }: ThreadEvent): void {
    const graph = this.root.at(params.namespace);
    switch (method) {
      case 'messages':
        return this.readMessage(graph, params.data);
      case 'tools':
        return this.readTool(graph, params.data);
      case 'lifecycle':
        return this.readLifecycle(graph, params.data);
      case 'values':
        // Python links a child to its call only after the child's first state.
        if (graph.parent && !graph.isOpen && !graph.held) graph.held = params.data;
        else this.readValues(graph, params.data);
        return;
      case 'input.requested': {
        const { interrupt_id: id, payload: value } = params.data;
        for (let each: Graph | undefined = graph; each; each = each.parent) {
          each.isInterrupted = true;
        }
        return this.emit(graph, { mode: 'values', data: { __interrupt__: [{ id, value }] } });
      }
      case 'custom': {
        const { name, payload } = params.data;
        return this.emit(graph, { mode: 'custom', data: name ? params.data : payload });
      }
    }
  }

  /** Ends the subagents' calls that threw. Until the run fails, that may be an interrupt or be caught. */
  fail(): void {
    for (const { graph, step } of this.thrown) {
      const { tool_call_id: id, message: error } = step;
      const task = graph.runnerOf(id)?.task ?? { name: 'tools', id };
      this.emit(graph, { mode: 'tasks', data: { ...task, input: inputOf(id), error } });
    }
  }

  private readMessage(source: Graph, step: MessageStep): void {
    const namespace = source.namespace.join('|');
    const chunk = this.replies.read(namespace, step);
    // On Python, a model that a tool calls is told apart only by when it speaks.
    if (!chunk || (!this.namesTasks && source.running.size > 0)) return;
    const task = this.namesTasks ? namespace : SOME_NODE;
    this.open(source);
    this.emit(this.graphOf(source), {
      mode: 'messages',
      data: [chunk, { langgraph_node: SOME_NODE, langgraph_checkpoint_ns: task }],
    });
  }

  private readTool(source: Graph, step: ToolStep): void {
    const graph = this.graphOf(source);
    const { event, tool_call_id: id, output } = step;
    if (event === 'tool-started') {
      graph.running.add(id);
      if (this.namesTasks) source.calls.add(id);
    } else if (event === 'tool-error') {
      graph.running.delete(id);
      if (graph.parent && !graph.isInterrupted) this.thrown.push({ graph, step });
    } else if (event === 'tool-finished') {
      graph.running.delete(id);
      // The state has it only once the slowest call of its round has ended.
      const written = output?.update ? writtenMessages(output.update) : [output ?? {}];
      const answers = written.filter((message) => message.tool_call_id === id);
      this.write(graph, answers);
    }
  }

  private readLifecycle(graph: Graph, { event, cause }: LifecycleStep): void {
    if (cause?.tool_call_id) graph.calls.add(cause.tool_call_id);
    if (event !== 'completed' || !graph.isOpen) return;
    // Python also says this of a child that a stop or a failure has cut off.
    if (this.namesTasks) this.close(graph);
    else graph.parent?.ended.push(graph);
  }

  /**
   * The stream strips messages of what marks a summary, a notification or an attachment. So only a
   * child's first state is passed on whole, and after it what models and tools have written.
   */
  private readValues(graph: Graph, values: WireValues): void {
    this.open(graph);
    for (const child of graph.ended.splice(0)) this.close(child);
    const { messages = [], ...state } = values;
    if (!graph.messages && graph.parent) {
      graph.update(messages);
      return this.emit(graph, { mode: 'values', data: values });
    }
    // The root's first state is known already. On Python it may be a later one, so its turn is read.
    if (!graph.messages) {
      graph.update(
        this.namesTasks ? messages : messages.slice(0, messages.findLastIndex(isHuman) + 1),
      );
    }

    const { written, hasRemoved } = graph.update(messages);
    this.hasGaps ||= !graph.parent && (hasRemoved || written.some(isHuman));
    const answers = written.filter((message) => !isHuman(message));
    this.write(graph, answers);
    this.emit(graph, { mode: 'values', data: state });
  }

  private write(graph: Graph, written: readonly WireMessage[]): void {
    const messages = written.map((message) => ({
      usage_metadata: this.replies.usage.get(message.id ?? ''),
      ...message,
    }));
    if (messages.length > 0) {
      this.emit(graph, { mode: 'updates', data: { [SOME_NODE]: { messages } } });
    }
  }

  /** Announces a task as late as can be, when it is known whether it runs one call or several. */
  private open(graph: Graph): void {
    if (graph.isOpen) return;
    graph.isOpen = true;
    const { parent, task, calls, held } = graph;
    if (parent) this.open(parent);
    if (parent && task) {
      const input = inputOf(calls.size === 1 ? [...calls][0] : undefined);
      this.emit(parent, { mode: 'tasks', data: { ...task, input } });
    }
    graph.held = undefined;
    if (held) this.readValues(graph, held);
  }

  /** A node's card ends with its task. A call's ends with its result. */
  private close({ parent, task, isInterrupted, messages }: Graph): void {
    if (!parent || !task || task.name === 'tools' || isInterrupted) return;
    const result = { messages: [...(messages?.values() ?? [])] };
    this.emit(parent, { mode: 'tasks', data: { ...task, result } });
  }

  private graphOf(source: Graph): Graph {
    return (this.namesTasks && source.parent) || source;
  }

  private emit(graph: Graph, payload: GraphPayload): void {
    this.open(graph);
    this.sink.receive({ ...payload, namespace: graph.namespace });
  }
}
