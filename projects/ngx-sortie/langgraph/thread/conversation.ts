import { toAgentError, TransportError, type AgentEvent, type RunRequest } from 'ngx-sortie';
import { messagesKeyOf } from '../config';
import { unlessRefused, type Api } from '../requests/api';
import { idOf } from '../requests/history';
import { RunReader } from '../requests/run-reader';
import { isActive, type StoredRun } from '../wire/runs';
import { Branches } from './branches';
import { ChangeWatch, deletedError } from './change-watch';
import { metadataOfNewThread } from './labels';
import { NoteStore } from './note-store';
import { fetchOpening, noteUnwatchedRuns, type Opening } from './opening';
import { RunFollower } from './run-follower';
import { RunStarter, type Position } from './run-starter';
import type { ThreadReader } from './thread-reader';
import { Threads } from './threads';

/** The conversation's own thread: opens it, and starts, follows and stops its runs. */
export class Conversation {
  readonly threads: Threads;

  private readonly notes: NoteStore;
  private readonly branches: Branches;
  private readonly starter: RunStarter;
  private readonly follower: RunFollower;
  private readonly watch: ChangeWatch;
  private position: Omit<Position, 'latestRunId'> = {};
  /** The run whose end has not been passed on yet. It may still be being created. */
  private current: Promise<RunReader | undefined> | undefined;
  private stopping: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly api: Api,
    private readonly threadId: string,
  ) {
    this.notes = new NoteStore(api, threadId);
    this.threads = new Threads(api, threadId, (records) => this.notes.add(records));
    this.branches = new Branches(this.notes, messagesKeyOf(api.options));
    this.starter = new RunStarter(this.threads.root, this.notes, this.branches);
    this.follower = new RunFollower(this.threads.root, this.notes, this.branches);
    this.watch = new ChangeWatch(api, this.threads.root.runs);
  }

  async hasChanged(signal: AbortSignal): Promise<boolean> {
    await this.stopping;
    return this.watch.hasChanged(signal);
  }

  /** Whether a run of this page's is under way, so that the thread is bound to be changing. */
  get isRunning(): boolean {
    return this.current !== undefined;
  }

  /** Starts a run and reads it. If `isNew`, the thread is created first. */
  async run(request: RunRequest, reader: ThreadReader, isNew: boolean): Promise<void> {
    const starting = this.start(request, reader, isNew);
    this.current = starting.catch(() => undefined);
    const run = await starting.catch((error: unknown) => {
      if (request.type !== 'retry') this.current = undefined;
      throw error;
    });
    const { follower } = this;
    this.end(
      reader,
      await (run ? follower.follow(run, reader) : follower.conclude(reader, 'success')),
    );
  }

  /** Shows the thread. A version that was chosen earlier gives way to a run that is under way. */
  async restore(reader: ThreadReader, branch: string | undefined): Promise<void> {
    const opening = await this.open(reader);
    if (branch === undefined || isActive(opening.run)) return this.show(opening, reader);
    return this.showBranch(opening, branch, reader).catch((error: unknown) => {
      if (toAgentError(error).code !== 'unavailable') throw error;
      return this.show(opening, reader);
    });
  }

  async switchBranch(reader: ThreadReader, messageId: string): Promise<void> {
    return this.showBranch(await this.open(reader), messageId, reader);
  }

  stop(): Promise<void> {
    const stopped = this.stopRun();
    // The next run waits, or the server would refuse it as a second one.
    this.stopping = stopped.catch(() => undefined);
    return stopped;
  }

  private async open({ history, sink: { signal } }: ThreadReader): Promise<Opening> {
    await this.stopping;
    const opening = await fetchOpening(this.threads.root, history, this.notes.id, signal).catch(
      async (error: unknown) => {
        const { status = 0 } = toAgentError(error);
        // An id that is no UUID fails the server's validation, but to a reader the thread is not there.
        const isGone =
          status === 404 ? (await this.watch.find(signal)) === null : [400, 422].includes(status);
        throw isGone ? deletedError(error) : error;
      },
    );
    this.notes.load(opening.notes);
    this.branches.load(opening.thread);
    return opening;
  }

  private async showBranch(opening: Opening, id: string, reader: ThreadReader): Promise<void> {
    if (this.branches.idsIn(opening.checkpoint).includes(id)) return this.show(opening, reader);
    const checkpoint = await this.branches.findHead(reader.history, id);
    return this.show({ ...opening, checkpoint }, reader, idOf(checkpoint));
  }

  /** Shows a branch, then rejoins its run or says how that ended. `head` marks an earlier branch. */
  private async show(opening: Opening, reader: ThreadReader, head?: string): Promise<void> {
    const { api, notes, threads, follower } = this;
    const { checkpoint } = opening;
    const run = head ? undefined : opening.run;
    const activeId = isActive(run) ? run?.run_id : undefined;
    notes.add(
      await noteUnwatchedRuns(threads.root, reader.history, checkpoint, activeId, notes.all),
    );
    reader.take({ type: 'notes', records: notes.all });
    this.position = { head };
    this.current = undefined;
    await follower.show(reader, checkpoint, run);
    this.watch.noteRead(opening.thread, opening.run?.run_id);
    this.announceBranches(reader);
    if (!activeId) return reader.emit(follower.endOfStored(run, checkpoint));

    const rejoined = new RunReader(api, threads.root.runs, activeId, 'foreground');
    this.current = Promise.resolve(rejoined);
    reader.emit({ type: 'run-start', runId: activeId });
    this.end(reader, await follower.follow(rejoined, reader));
  }

  /** Gives the run to read. There is none if all that a retry had to do was save the notes. */
  private async start(
    request: RunRequest,
    reader: ThreadReader,
    isNew: boolean,
  ): Promise<RunReader | undefined> {
    const { api, threads } = this;
    const wasLost = this.current !== undefined;
    await this.stopping;
    // The first run needs this, so it is asked for while the thread is created.
    void api.info();
    if (isNew) await this.create(request, reader);
    const { latestRunId } = this.watch;
    const latest = request.type === 'retry' ? await this.latestRun() : undefined;
    const isNews = wasLost || isActive(latest) || latest?.run_id !== latestRunId;
    if (latest?.status === 'success' && !isNews) return undefined;

    const { head, isBehind } = this.position;
    const { run, input } =
      latest && isNews
        ? { run: new RunReader(api, threads.root.runs, latest.run_id, 'foreground'), input: null }
        : await this.starter.start(request, { head, latestRunId, isBehind: isBehind || wasLost });
    // A subscriber who has left missed the run's start, so the page stays behind.
    this.position = { isBehind: reader.sink.signal.aborted };
    this.watch.noteStarted(run.runId);
    this.announceBranches(reader);
    reader.emit({ type: 'run-start', runId: run.runId });
    if (input) reader.take(input);
    return run;
  }

  private async create(request: RunRequest, reader: ThreadReader): Promise<void> {
    const { api, threadId } = this;
    const first = request.type === 'submit' ? request.messages[0] : undefined;
    await api.createThread(threadId, metadataOfNewThread(api.options.assistantId, first));
    const hasRun = request.isRepeat && (await this.latestRun()) !== undefined;
    reader.emit({ type: 'thread', threadId });
    if (hasRun) throw new TransportError('An earlier try started this thread.', 'outdated');
    this.watch.noteRead(undefined, undefined);
  }

  private latestRun(): Promise<StoredRun | undefined> {
    return unlessRefused(this.threads.root.runs.latest(this.api.lifetime), () => undefined);
  }

  private end(reader: ThreadReader, event: AgentEvent): void {
    if (reader.sink.signal.aborted) return;
    this.current = undefined;
    this.watch.noteEnded();
    reader.emit(event);
  }

  private announceBranches(reader: ThreadReader): void {
    const { groups } = this.branches;
    if (groups.length > 0) reader.emit({ type: 'branches', branches: groups });
  }

  private async stopRun(): Promise<void> {
    const { api, current, watch } = this;
    const { runs, translator } = this.threads.root;
    const wasWaiting = translator.interrupts.length > 0;
    this.current = undefined;
    this.position = { ...this.position, isBehind: true };
    for (const need of translator.translate({ type: 'stopped' }).needs) {
      if (need.type === 'note') this.notes.add({ [need.key]: need.value });
    }
    this.notes.save().catch(() => undefined);

    const run = (await current) ?? (await this.starter.findUnconfirmed());
    // Another tab may have answered what this one still shows as waiting.
    if (!run && (!wasWaiting || (await watch.hasChanged(api.lifetime)))) return;
    if (run) await runs.cancel(run.runId);
    if (wasWaiting) await runs.dropInterrupts();
    watch.noteEnded();
  }
}
