import { roleOf, textOf, usageOf } from '../content/message';
import type { ChunkMetadata } from '../wire/graph-events';
import type { WireMessage } from '../wire/messages';
import { nodeOf, ROOT } from '../wire/namespace';
import type { Context } from './context';
import type { Graph, Graphs } from './graphs';
import { isAgentNode, isMiddlewareNode, isModelNode } from './nodes';
import { messageOf, type Reply, type Showing } from './replies';
import type { RunningTasks } from './running-tasks';
import type { Transcript } from './transcript';

/** The task that a chunk comes from. */
export function taskOfChunk(namespace: string, metadata: ChunkMetadata = {}): string {
  const path = metadata.langgraph_checkpoint_ns ?? '';
  const task = path.slice(path.lastIndexOf('|') + 1) || `${metadata.langgraph_node ?? ''}:`;
  return namespace === ROOT ? task : `${namespace}|${task}`;
}

/** Decides how each model call shows while it streams, and what it becomes if nothing stores it. */
export class ReplyReader {
  /** The subagents whose updates show their messages. An output schema can hide them all. */
  private readonly showsLists = new WeakSet<Transcript>();

  constructor(
    private readonly context: Context,
    private readonly graphs: Graphs,
    private readonly running: RunningTasks,
  ) {}

  read(graph: Graph, chunk: WireMessage, metadata: ChunkMetadata = {}): void {
    const transcript = this.graphs.transcriptOf(graph.card);
    const id = chunk.id || `reply:${metadata.langgraph_checkpoint_ns}`;
    const reply = transcript.replies.get(id) ?? this.start(graph, id, chunk, metadata);
    if (reply) transcript.replies.add(reply, chunk);
  }

  sawList(transcript: Transcript): void {
    this.showsLists.add(transcript);
  }

  /** Ends replies that no update gave whole. */
  settle(transcript: Transcript, replies: readonly Reply[]): void {
    const showsList = transcript.subagentId === undefined || this.showsLists.has(transcript);
    for (const reply of replies) {
      const message = messageOf(reply);
      const text =
        textOf(message) || message.tool_calls?.map(({ args }) => JSON.stringify(args)).join('\n');
      const work = { id: reply.id, name: reply.node, usage: usageOf(message) };
      // What an agent's model node does not store was its middleware's own call.
      if (reply.showing === 'hidden' || !text || (reply.isAgent && showsList)) {
        transcript.replies.remove(reply);
        if (work.usage) this.note(transcript, { ...work, kind: 'hidden' });
      } else if (!showsList && reply.showing !== 'held') {
        transcript.write([message]);
      } else {
        transcript.replies.forget(reply);
        this.note(transcript, { ...work, kind: 'step' }, text);
      }
    }
  }

  private note(transcript: Transcript, ...work: Parameters<Transcript['addWork']>): void {
    const note = transcript.addWork(...work);
    this.context.notes.set('work', note.id, note);
  }

  private start(
    graph: Graph,
    id: string,
    chunk: WireMessage,
    metadata: ChunkMetadata,
  ): Reply | undefined {
    const transcript = this.graphs.transcriptOf(graph.card);
    if (transcript.knows(id)) return undefined;
    const node = metadata.langgraph_node ?? '';
    const task = taskOfChunk(graph.namespace, metadata);
    const showing = this.showingOf(graph, chunk, metadata);
    this.running.start(task);
    const speaker = { node, task, isAgent: isModelNode(node) };
    const reply = transcript.replies.start(id, chunk, speaker, showing);

    // Chunks do not name their speaker, as the whole message will.
    const name =
      metadata.lc_agent_name ?? (isAgentNode(node) ? nodeOf(graph.namespace) : undefined);
    if (reply && graph.isShared && name && showing === 'unsure') {
      const { subagentId } = transcript;
      const message = { id, role: 'assistant', parts: [], name } as const;
      this.context.emit({ type: 'draft', subagentId, message, status: 'streaming' });
    }
    return reply;
  }

  private showingOf(graph: Graph, chunk: WireMessage, metadata: ChunkMetadata): Showing {
    const { langgraph_node: node = '', lc_source: source, tags } = metadata;
    const isHidden = source === 'summarization' || tags?.includes('nostream') || !roleOf(chunk);
    if (isHidden || isMiddlewareNode(node)) return 'hidden';
    const isRuledOut =
      graph.namespace === ROOT && this.context.transcriptNodes?.has(node) === false;
    // No answer can come between a call and its result.
    const isInTool = this.graphs.transcriptOf(graph.card).calls.expected.length > 0;
    return isRuledOut || (isInTool && !isAgentNode(node)) ? 'held' : 'unsure';
  }
}
