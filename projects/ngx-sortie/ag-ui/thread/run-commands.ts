import { toAgentError, TransportError, type RunRequest } from 'ngx-sortie';
import { v4 as uuid } from 'uuid';
import type { AgUiOptions } from '../options';
import type { Endpoint } from '../requests/endpoint';
import { isCancelling, type StoredRun, type StoredTurn } from '../storage/format';
import { Conversation } from '../translate/conversation';
import { aboveDrafts } from './above-drafts';
import { createTurn } from './new-turn';
import type { RunSender } from './run-sender';
import { unknownOutcome } from './stream-reader';
import type { RunSink } from './thread-channel';
import type { ThreadTree } from './thread-tree';
import type { ThreadView } from './thread-view';

type Submit = RunRequest & { type: 'submit' };

/** How a server says that it does not know the interrupts that a request cancels. */
const UNKNOWN_INTERRUPT_STATUSES = [400, 404, 409, 422];

/** Decides which runs a submission, an answer or a retry takes, and in which thread on the server. */
export class RunCommands {
  /** The last message that was taken back although it may have reached the server's thread. */
  private doubtful: { readonly turnId: string; readonly threadId: string } | undefined;

  constructor(
    private readonly tree: ThreadTree,
    private readonly view: ThreadView,
    private readonly sender: RunSender,
    private readonly endpoint: Endpoint,
    private readonly options: AgUiOptions,
  ) {}

  /** Carries out a request, and resolves when its run has ended. */
  async carryOut(request: RunRequest, sink: RunSink): Promise<void> {
    const { path, lastRun } = this.tree;
    const turn = path.at(-1);
    if (turn && lastRun?.id === request.id) return this.repeat(turn, lastRun, request, sink);
    if (request.type === 'submit') return this.submit(request, sink);
    if (!turn) throw new TransportError(`This thread has no run to ${request.type}.`, 'run');
    if (request.type === 'retry') return this.retry(turn, request, sink);
    const threadId = lastRun?.threadId ?? this.tree.id;
    return this.sender.send({ request, turn, threadId, answers: request.answers }, sink);
  }

  private async submit(request: Submit, sink: RunSink): Promise<void> {
    const { tree } = this;
    const turn = createTurn(request, tree.path, this.options);
    const current =
      tree
        .pathTo(turn.parentId)
        .flatMap(({ runs }) => runs)
        .at(-1)?.threadId ?? tree.id;
    const canGoOn =
      !this.holdsOtherTurns(current, turn) && (await this.clearInterrupts(turn, request, sink));
    const threadId = canGoOn ? current : request.id;
    try {
      await this.sender.send({ request, turn, threadId, removals: [] }, sink);
    } catch (error) {
      const isTakenBack = !tree.get(turn.id) && this.endpoint.isInDoubt(request.id);
      if (isTakenBack) this.doubtful = { turnId: turn.id, threadId };
      throw error;
    }
  }

  /** A server that keeps the history would show the model what this branch leaves out. */
  private holdsOtherTurns(threadId: string, turn: StoredTurn): boolean {
    const { tree, doubtful } = this;
    if (doubtful?.threadId === threadId && doubtful.turnId !== turn.id) return true;
    const own = new Set([...tree.pathTo(turn.parentId), turn].map(({ id }) => id));
    return tree.all.some(
      ({ id, runs }) => !own.has(id) && runs.some((run) => run.threadId === threadId),
    );
  }

  /**
   * Cancels what the turn before this one waits for, and says whether its thread can go on. That
   * takes a run of its own, because several servers ignore a message that comes with a `resume`.
   */
  private async clearInterrupts(
    turn: StoredTurn,
    request: Submit,
    sink: RunSink,
  ): Promise<boolean> {
    const { tree, options } = this;
    const replay = (): Conversation => new Conversation(options, tree.pathTo(turn.parentId));
    const parent = tree.get(turn.parentId);
    const last = parent?.runs.at(-1);
    const need = replay().needBeforeMessage();
    // If a run that cancelled raised interrupts of its own, cancelling those could go on for ever.
    if (need !== 'cancel' || !parent || !last || isCancelling(last)) return need === 'nothing';

    const run = {
      request: { id: uuid(), tools: request.tools },
      threadId: last.threadId,
      answers: {},
    };
    await this.sender
      .send({ ...run, turn: parent }, aboveDrafts(turn.messages, sink))
      .catch((error: unknown) => {
        const isStored = tree.lastRun?.id === run.request.id;
        const isUnknown = UNKNOWN_INTERRUPT_STATUSES.includes(toAgentError(error).status ?? 0);
        if (!isStored && !isUnknown) throw error;
      });
    return replay().needBeforeMessage() === 'nothing';
  }

  /** A request that is stored already joins its run. It goes again only where that is harmless. */
  private async repeat(
    turn: StoredTurn,
    run: StoredRun,
    request: RunRequest,
    sink: RunSink,
  ): Promise<void> {
    const { tree, view, options } = this;
    const frames = run.ending ? undefined : await this.endpoint.rejoin(run, sink.signal);
    const conversation = new Conversation(options, tree.path, tree.path.length - 1);
    if (!frames && !run.ending && run.events.length === 0) {
      if (conversation.hasConsent) throw unknownOutcome();
      const again = {
        ...run,
        request,
        turn: { ...turn, runs: turn.runs.slice(0, -1) },
        removals: [],
      };
      return this.sender.send(again, sink);
    }
    sink.emit([{ type: 'run-start', runId: run.id }, ...view.describe(conversation)]);
    return run.ending
      ? view.conclude(conversation, sink)
      : this.sender.read(conversation, sink, frames);
  }

  /** Rejoins the last run if it was lost and the server still has it, or else runs it again. */
  private async retry(turn: StoredTurn, request: RunRequest, sink: RunSink): Promise<void> {
    const { tree, view, sender } = this;
    const { path, lastRun: run } = tree;
    const shown = new Conversation(this.options, path);
    if (run?.ending && !shown.decoder.outcome.error) {
      // The run was sound, so what failed was saving it.
      view.forgetStorageFailure();
      tree.saveEnding(turn.id, run);
      return view.conclude(shown, sink);
    }

    const removals = view.removals(path, path.length - 1, turn);
    const frames = run && !run.ending && (await this.endpoint.rejoin(run, sink.signal));
    if (frames) {
      const conversation = new Conversation(this.options, path, path.length - 1);
      sink.emit([
        { type: 'run-start', runId: run.id },
        ...removals,
        ...view.describe(conversation),
      ]);
      return sender.read(conversation, sink, frames);
    }
    const threadId = run?.threadId ?? tree.id;
    const before = { ...turn, runs: turn.runs.slice(0, -1) };
    if (!run || !shown.hasConsent) {
      const again = { request, turn: before, threadId, answers: run?.answers, removals };
      await sender.send(again, sink);
      if (!this.wasIgnored()) return;
      // ADK skips a message that it has seen, even if that run failed.
      const id = uuid();
      return sender.send(
        { ...again, request: { ...request, id }, threadId: id, removals: [] },
        sink,
      );
    }
    // What was approved never runs twice: the turn goes on from its result, or asks again.
    if (shown.hasApprovedResult) return sender.send({ request, turn, threadId }, sink);
    const { index, tools, answers } = run;
    const unconfirmed: StoredRun = { id: uuid(), index, threadId, tools, answers, events: [] };
    tree.put({ ...turn, runs: [...before.runs, unconfirmed] });
    view.showEnd(view.redraw(path, sink), sink);
  }

  /** Whether the last turn has ended well with no reply at all. */
  private wasIgnored(): boolean {
    const { decoder, interrupts, isStopped } = new Conversation(this.options, this.tree.path);
    return (
      decoder.root.steps.length + interrupts.length === 0 && !decoder.outcome.error && !isStopped
    );
  }
}
