import { TransportError, type AgentEvent, type Connection, type RunRequest } from 'ngx-sortie';
import { abortableEvents, type EventSink } from 'ngx-sortie/http';
import type { Observable } from 'rxjs';
import { v4 as uuid } from 'uuid';
import { BackgroundChildren } from './background-children';
import { Conversation } from './decode/conversation';
import type { AgUiOptions } from './options';
import type { Archive } from './storage/archive';
import type { StoredRun, StoredTurn } from './storage/format';
import { ThreadTree } from './storage/thread-tree';
import { StreamReader } from './stream-reader';
import type { Endpoint, Frames } from './wire/endpoint';

/** One thread. An AG-UI server is sent the whole conversation each time, so the page keeps it. */
export class AgUiConnection implements Connection {
  private opened: ThreadTree | undefined;
  /** What Stop is about. The server may not have accepted it yet. */
  private current: { run: StoredRun; turnId: string } | undefined;
  private hasReportedStorage = false;

  constructor(
    private threadId: string | null,
    private readonly archive: Archive,
    private readonly endpoint: Endpoint,
    private readonly options: AgUiOptions,
  ) {}

  private get tree(): ThreadTree {
    return (this.opened ??= new ThreadTree(this.threadId ?? uuid(), this.archive));
  }

  private get background(): BackgroundChildren {
    return new BackgroundChildren(this.tree, this.endpoint);
  }

  run(request: RunRequest): Observable<AgentEvent> {
    return abortableEvents(async (sink) => {
      if (request.type === 'submit') return this.start(this.newTurn(request), request, sink, []);
      const turn = this.tree.path.at(-1);
      if (!turn) throw new TransportError(`This thread has no run to ${request.type}.`, 'run');
      if (request.type === 'resume') return this.start(turn, request, sink);
      return this.retry(turn, request, sink);
    });
  }

  restore(): Observable<AgentEvent> {
    return abortableEvents(async (sink) => this.display(0, sink));
  }

  switchBranch(messageId: string): Observable<AgentEvent> {
    return abortableEvents(async (sink) => {
      const turn = this.tree.get(messageId);
      if (!turn) throw new TransportError(`This thread has no message ${messageId}.`, 'storage');
      const fork = this.tree.pathTo(turn.parentId).length;
      sink.emit(this.removalsFrom(fork));
      this.tree.show(this.tree.latestUnder(turn));
      return this.display(fork, sink);
    });
  }

  load(subagentId: string): Observable<AgentEvent> {
    return abortableEvents(async (sink) => this.background.follow(subagentId, sink));
  }

  async stop(subagentId?: string): Promise<void> {
    if (subagentId !== undefined) return this.background.stop(subagentId);
    if (!this.current) return;
    const { run, turnId } = this.current;
    const { tree } = this;
    await tree.stop(run, turnId, () => this.endpoint.cancel(tree.id, run.id));
  }

  private newTurn({ messages, state, after }: RunRequest & { type: 'submit' }): StoredTurn {
    const { path } = this.tree;
    const id = messages[0]?.id ?? uuid();
    let parent = after === null ? undefined : path.findLast((turn) => turn.id !== id);
    if (after) {
      parent = path[new Conversation(this.options, path).turnIndexOf(after)];
      if (!parent) throw new TransportError(`This thread has no message ${after}.`, 'storage');
    }
    const turn = { id, createdAt: Date.now(), state, runs: [], background: [] };
    // Several messages can open a turn. A fork between them takes the earlier ones along.
    const kept = 1 + (parent?.messages.findIndex((message) => message.id === after) ?? -1);
    if (!parent || kept === 0 || kept === parent.messages.length) {
      return { ...turn, parentId: parent?.id ?? null, messages };
    }
    const opening = [...parent.messages.slice(0, kept), ...messages];
    return { ...turn, parentId: parent.parentId, messages: opening };
  }

  /** Adds a run to a turn. With `removals`, the turn is drawn anew once the run is accepted. */
  private async start(
    turn: StoredTurn,
    request: RunRequest,
    sink: EventSink,
    removals?: readonly AgentEvent[],
  ): Promise<void> {
    const { tree, endpoint } = this;
    const answers = request.type === 'resume' ? request.answers : undefined;
    const tools = request.tools.map(({ name }) => name);
    const run: StoredRun = { id: request.id, events: [], tools, answers };
    const earlier = tree.pathTo(turn.parentId);
    const shownFrom = earlier.length + (removals ? 0 : 1);
    const conversation = new Conversation(this.options, [...earlier, turn], shownFrom);
    const input = conversation.request(run, tree.id, request.tools);
    this.current = { run, turnId: turn.id };

    // Saved before it is sent, so that a page that leaves meanwhile can rejoin it. What a retry
    // replaces is still shown until then, and so must stay.
    const withRun = { ...turn, runs: [...turn.runs, run] };
    const undo = removals?.length ? undefined : tree.propose(withRun);
    const frames = await endpoint.start(input, sink.signal).catch((error: unknown) => {
      if (!sink.signal.aborted) undo?.();
      throw error;
    });
    sink.signal.throwIfAborted();

    tree.show(withRun);
    if (this.threadId === null) {
      sink.emit([{ type: 'thread', threadId: (this.threadId = tree.id) }]);
    }
    sink.emit([{ type: 'run-start', runId: run.id }, ...(removals ?? [])]);
    this.present(conversation, sink);
    await this.read(conversation, sink, frames);
  }

  /** Rejoins the last run if it was lost and the server still has it, or else runs it again. */
  private async retry(turn: StoredTurn, request: RunRequest, sink: EventSink): Promise<void> {
    const { path } = this.tree;
    const run = turn.runs.at(-1);
    if (run?.ending && !run.events.some(({ type }) => type === 'RUN_ERROR')) {
      // The run was sound, so what failed was saving it.
      this.hasReportedStorage = false;
      this.tree.save(turn.id);
      return this.conclude(new Conversation(this.options, path), sink);
    }

    const index = path.length - 1;
    const removals = this.removalsFrom(index).slice(turn.messages.length);
    const frames = run && !run.ending && (await this.endpoint.rejoin(run, sink.signal));
    if (frames) {
      sink.emit(removals);
      return this.display(index, sink, frames);
    }
    const answers = run?.answers;
    const again: RunRequest = answers ? { ...request, type: 'resume', answers } : request;
    return this.start({ ...turn, runs: turn.runs.slice(0, -1) }, again, sink, removals);
  }

  /** Shows the branch from one turn on, and goes on with its last run if that is active. */
  private async display(fromTurn: number, sink: EventSink, frames?: Frames): Promise<void> {
    const { path } = this.tree;
    const turn = path.at(-1);
    const run = turn?.runs.at(-1);
    if (!turn || !run) return;
    const conversation = new Conversation(this.options, path, fromTurn);
    this.current = { run, turnId: turn.id };
    this.present(conversation, sink);
    if (run.ending) return this.conclude(conversation, sink);
    sink.emit([{ type: 'run-start', runId: run.id }]);
    await this.read(conversation, sink, frames);
  }

  private present(conversation: Conversation, sink: EventSink): void {
    sink.emit([
      ...conversation.decoder.take(),
      { type: 'state', state: conversation.decoder.root.state },
      { type: 'interrupts', interrupts: [] },
      { type: 'branches', branches: this.tree.branches },
    ]);
  }

  private async read(conversation: Conversation, sink: EventSink, frames?: Frames): Promise<void> {
    if (!this.current) return;
    const { run, turnId } = this.current;
    const reader = new StreamReader(this.endpoint, run, conversation.decoder, sink);
    await reader.read(frames, () => this.tree.save(turnId));
    conversation.endRun(run);
    this.conclude(conversation, sink);
  }

  private conclude(conversation: Conversation, sink: EventSink): void {
    const { interrupts } = conversation;
    const { isCancelled: stopped, error } = conversation.decoder.outcome;
    sink.emit([...conversation.decoder.take(), { type: 'interrupts', interrupts }]);
    if (error || stopped) return sink.emit([{ type: 'run-end', stopped, error }]);

    // Said once, and not during a pause, where an error would hold up the answers.
    const failure = this.archive.failureOf(this.tree.id);
    if (!failure || this.hasReportedStorage || interrupts.length > 0) return;
    this.hasReportedStorage = true;
    const message = `This browser could not save the conversation, so a reload will lose part of it. ${failure}`;
    sink.emit([{ type: 'run-end', error: { message, code: 'storage' } }]);
  }

  private removalsFrom(turnIndex: number): AgentEvent[] {
    return new Conversation(this.options, this.tree.path)
      .messageIdsFrom(turnIndex)
      .map((messageId) => ({ type: 'message-removed', messageId }));
  }
}
