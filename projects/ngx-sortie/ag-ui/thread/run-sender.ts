import { toAgentError, type AgentEvent, type RunRequest } from 'ngx-sortie';
import type { EventSink } from 'ngx-sortie/http';
import type { AgUiOptions } from '../options';
import type { Endpoint, Frames } from '../requests/endpoint';
import { toRunInput } from '../requests/run-input';
import type { StoredRun, StoredTurn } from '../storage/format';
import { Conversation } from '../translate/conversation';
import { StreamReader, unknownOutcome } from './stream-reader';
import type { RunSink } from './thread-channel';
import type { ThreadTree } from './thread-tree';
import type { ThreadView } from './thread-view';

/** A run to add to a turn. */
export interface NewRun extends Pick<StoredRun, 'answers' | 'threadId'> {
  readonly request: Pick<RunRequest, 'id' | 'tools' | 'isRepeat'>;
  /** The turn with the runs that come before this one. */
  readonly turn: StoredTurn;
  /** If set, these are emitted and the turn is drawn anew, once the run is accepted. */
  readonly removals?: readonly AgentEvent[];
}

/** Sends one run, and reads it into the thread. */
export class RunSender {
  constructor(
    private readonly tree: ThreadTree,
    private readonly view: ThreadView,
    private readonly endpoint: Endpoint,
    private readonly options: AgUiOptions,
  ) {}

  /** Starts a run and reads it to its end. */
  async send({ request, turn, threadId, answers, removals }: NewRun, sink: RunSink): Promise<void> {
    const { tree, view, options } = this;
    const earlier = tree.pathTo(turn.parentId);
    const conversation = new Conversation(
      options,
      [...earlier, turn],
      earlier.length + (removals ? 0 : 1),
    );
    const { id, tools } = request;
    const run: StoredRun = {
      id,
      index: (turn.runs.at(-1)?.index ?? -1) + 1,
      threadId,
      events: [],
      tools: tools.map(({ name }) => name),
      answers: answers && conversation.withoutExpired(answers),
    };
    const input = toRunInput(
      conversation.beginRequest(run),
      { run, context: turn.context, tools },
      options,
    );

    // Saved before it is sent, so that a page that leaves meanwhile can rejoin it. What a retry
    // replaces is still shown until then, and so must stay.
    const withRun = { ...turn, runs: [...turn.runs, run] };
    const undo = removals?.length ? undefined : tree.put(withRun);
    await tree.saver.saved;
    const frames = await this.endpoint
      .start(input, sink.signal, request.isRepeat)
      .catch((error: unknown) => {
        sink.signal.throwIfAborted();
        if (conversation.hasConsent && this.endpoint.isInDoubt(id)) {
          return this.findRun(run, sink, error);
        }
        // If the user has left, the message is only here, and waits for Retry.
        if (sink.isWatched()) undo?.();
        throw error;
      });
    sink.signal.throwIfAborted();

    if (!undo) tree.put(withRun);
    sink.emit([
      { type: 'run-start', runId: id },
      ...(removals ?? []),
      ...view.describe(conversation),
    ]);
    await this.read(conversation, sink, frames);
  }

  /** Reads the branch's last run to its end, from these frames or else by rejoining it. */
  async read(conversation: Conversation, sink: EventSink, frames?: Frames): Promise<void> {
    const { tree, view } = this;
    const { lastRun: run } = tree;
    const turnId = tree.path.at(-1)?.id;
    if (!run || !turnId) return;
    const save = (): void =>
      run.ending ? tree.saveEnding(turnId, run) : tree.saveProgress(turnId, run);
    try {
      await new StreamReader(this.endpoint, run, conversation.decoder, sink).read(frames, save);
    } catch (error) {
      if (toAgentError(error).code === 'unknown-outcome') view.showEnd(conversation, sink);
      throw error;
    }
    await view.conclude(conversation, sink);
  }

  /** An approval that may have arrived is never sent again. Its run is found, or stays unknown. */
  private async findRun(run: StoredRun, sink: EventSink, cause: unknown): Promise<Frames> {
    const frames = await this.endpoint.rejoin(run, sink.signal);
    if (!frames) throw unknownOutcome(cause);
    return frames;
  }
}
