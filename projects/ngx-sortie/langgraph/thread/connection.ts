import {
  toAgentError,
  TransportError,
  type AgentEvent,
  type Answer,
  type Connection,
  type RunRequest,
} from 'ngx-sortie';
import { abortableEvents, sleep, type EventSink } from 'ngx-sortie/http';
import type { Observable } from 'rxjs';
import { v7 as uuid } from 'uuid';
import type { Api } from '../requests/api';
import { idOf } from '../requests/history';
import { RunReader } from '../requests/run-reader';
import { readFailure } from '../wire/errors';
import type { WireCheckpoint } from '../wire/graph-events';
import { isActive } from '../wire/runs';
import { Branches } from './branches';
import { metadataOfNewThread } from './labels';
import { NoteStore } from './note-store';
import { fetchOpening, noteUnwatchedRuns, type Opening } from './opening';
import { RunStarter, type Position } from './run-starter';
import { ThreadReader } from './thread-reader';
import { Threads } from './threads';

/** When to look for the run that a finished background task starts on its parent's thread. */
const NOTIFICATION_WAITS = [0, 500, 1500];

/** The link to one thread on a LangGraph server. */
export class LangGraphConnection implements Connection {
  private readonly threadId: string;
  private readonly threads: Threads;
  private readonly notes: NoteStore;
  private readonly branches: Branches;
  private readonly starter: RunStarter;
  private position: Position = {};
  /** The run whose end has not been passed on yet. It may still be being created. */
  private current: Promise<RunReader | undefined> | undefined;
  private stopping: Promise<unknown> = Promise.resolve();
  private creation: 'wanted' | 'done' | 'announced';

  constructor(
    private readonly api: Api,
    threadId: string | null,
  ) {
    this.threadId = threadId ?? uuid();
    this.creation = threadId === null ? 'wanted' : 'announced';
    this.notes = new NoteStore(api, this.threadId);
    this.threads = new Threads(api, this.threadId, (records) => this.notes.add(records));
    this.branches = new Branches(this.notes, api.options.messagesKey ?? 'messages');
    this.starter = new RunStarter(this.threads.root, this.notes, this.branches);
  }

  run(request: RunRequest): Observable<AgentEvent> {
    return this.read(async (reader) => {
      if (request.type === 'resume' && !(await this.resumeTasks(request.answers, reader.sink))) {
        return;
      }
      const starting = this.start(request, reader);
      this.current = starting.catch(() => undefined);
      const run = await starting.catch((error: unknown) => {
        if (request.type !== 'retry') this.current = undefined;
        throw error;
      });
      if (run) await this.follow(run, reader);
      else await this.end(reader, 'success');
    });
  }

  restore(): Observable<AgentEvent> {
    return this.read(async (reader) => this.show(await this.open(reader), reader));
  }

  switchBranch(messageId: string): Observable<AgentEvent> {
    return this.read(async (reader) => {
      const opening = await this.open(reader);
      if (this.branches.idsIn(opening.checkpoint).includes(messageId)) {
        return this.show(opening, reader);
      }
      const checkpoint = await this.branches.findHead(reader.history, messageId);
      return this.show({ ...opening, checkpoint, run: undefined }, reader, idOf(checkpoint));
    });
  }

  load(subagentId: string): Observable<AgentEvent> {
    return this.read(async ({ sink }) => {
      const task = this.threads.taskOf(subagentId);
      if (task) return (await task.follow(sink)) ? this.watchForNotification(sink) : undefined;
      const thread = this.threads.ownerOf(subagentId);
      if (!thread) return;
      const reader = new ThreadReader(thread, sink);
      reader.take({ type: 'load', subagentId });
      const [failure] = await reader.settle();
      // A rejoined run may have brought it meanwhile.
      if (thread.translator.hasTranscript(subagentId)) return;
      throw (
        failure ?? new TransportError('The server does not give this transcript.', 'unavailable')
      );
    });
  }

  loadEarlier(): Observable<AgentEvent> {
    return this.read(async (reader) => {
      reader.take({ type: 'load-earlier' });
      const [failure] = await reader.settle();
      if (failure) throw failure;
    });
  }

  async stop(subagentId?: string): Promise<void> {
    if (subagentId !== undefined) return this.threads.taskOf(subagentId)?.stop();
    const stopped = this.stopRun();
    // The next run waits, or the server would refuse it as a second one.
    this.stopping = stopped.catch(() => undefined);
    return stopped;
  }

  private read(job: (reader: ThreadReader) => Promise<void>): Observable<AgentEvent> {
    const { threads } = this;
    return abortableEvents((sink) =>
      job(new ThreadReader(threads.root, threads.withAllInterrupts(sink))),
    );
  }

  private async open({ history, sink }: ThreadReader): Promise<Opening> {
    const opening = await fetchOpening(this.threads.root, history, this.notes.id, sink.signal);
    this.notes.load(opening.notes);
    this.branches.load(opening.thread);
    this.position = { ...this.position, latestRunId: opening.run?.run_id };
    return opening;
  }

  /** Shows a branch, then rejoins its run or says how that ended. */
  private async show(
    { checkpoint, run }: Opening,
    reader: ThreadReader,
    head?: string,
  ): Promise<void> {
    const { api, notes, threads } = this;
    const activeId = isActive(run) ? run?.run_id : undefined;
    notes.add(
      await noteUnwatchedRuns(threads.root, reader.history, checkpoint, activeId, notes.all),
    );
    reader.take({ type: 'notes', records: notes.all });
    this.position = { latestRunId: this.position.latestRunId, head };
    this.current = undefined;
    this.warn(reader, await reader.show(checkpoint, run));
    this.announceBranches(reader);
    if (!activeId) {
      return reader.emit(this.endOf(run?.status, run?.error_message ?? failureIn(checkpoint)));
    }

    const rejoined = new RunReader(api, threads.root.runs, activeId, 'foreground');
    this.current = Promise.resolve(rejoined);
    reader.emit({ type: 'run-start', runId: activeId });
    await this.follow(rejoined, reader);
  }

  /** Gives the run to read. There is none if all that a retry had to do was save the notes. */
  private async start(request: RunRequest, reader: ThreadReader): Promise<RunReader | undefined> {
    const { api, threads } = this;
    const wasLost = this.current !== undefined;
    await this.stopping;
    await this.createThread(request, reader);
    const latest =
      request.type === 'retry' ? await threads.root.runs.latest(api.lifetime) : undefined;
    const isNews = wasLost || isActive(latest) || latest?.run_id !== this.position.latestRunId;
    if (latest?.status === 'success' && !isNews) return undefined;

    const { run, input } =
      latest && isNews
        ? {
            run: new RunReader(api, threads.root.runs, latest.run_id, 'foreground'),
            input: undefined,
          }
        : await this.starter.start(request, {
            ...this.position,
            isBehind: this.position.isBehind || wasLost,
          });
    // A subscriber who has left missed the run's start, so the page stays behind.
    this.position = { latestRunId: run.runId, isBehind: reader.sink.signal.aborted };
    this.announceBranches(reader);
    reader.emit({ type: 'run-start', runId: run.runId });
    if (input) reader.take(input);
    return run;
  }

  private async createThread(request: RunRequest, reader: ThreadReader): Promise<void> {
    const { api, threadId } = this;
    // The first run needs this, so it is asked for while the thread is created.
    void api.info();
    if (this.creation === 'wanted') {
      const first = request.type === 'submit' ? request.messages[0] : undefined;
      await api.createThread(threadId, metadataOfNewThread(api.options.assistantId, first));
      this.creation = 'done';
    }
    if (this.creation === 'announced' || reader.sink.signal.aborted) return;
    reader.emit({ type: 'thread', threadId });
    this.creation = 'announced';
  }

  /** Reads a run to its end. Where the stream leaves doubt, the server is asked. */
  private async follow(run: RunReader, reader: ThreadReader): Promise<void> {
    const { translator } = this.threads.root;
    const { status, error, hasGaps } = await reader.follow(run);
    const isSuccess = status === 'success';
    let failure = error;
    // A stream does not say which calls of a failed run threw.
    if (!isSuccess || hasGaps || translator.hasUnconfirmedInterrupts) {
      const checkpoint = await reader.history.latest();
      failure ??= failureIn(checkpoint);
      this.warn(reader, await reader.show(checkpoint, { run_id: run.runId, status }));
    }
    reader.take({ type: 'ended', runId: run.runId, isSuccess });
    this.warn(reader, await reader.settle());
    await this.end(reader, status, failure);
  }

  private async end(reader: ThreadReader, status: string, failure?: string): Promise<void> {
    const unsaved = await this.notes.save().then(
      () => undefined,
      (error: unknown) => toAgentError(error),
    );
    if (!reader.sink.signal.aborted) this.current = undefined;
    if (unsaved && this.branches.hasUnsaved && status === 'success') {
      const message = `The earlier version of this turn will be lost on a reload. ${unsaved.message}`;
      return reader.emit({ type: 'run-end', error: { ...unsaved, message, code: 'storage' } });
    }
    if (unsaved) {
      reader.emit({ type: 'warning', message: `Notes were not saved: ${unsaved.message}` });
    }
    reader.emit(this.endOf(status, failure));
  }

  private endOf(status: string | undefined, failure: string | undefined): AgentEvent {
    if (status === 'error' || status === 'timeout') {
      const message = failure ?? (status === 'timeout' ? 'The run timed out.' : 'The run failed.');
      return { type: 'run-end', error: { message, code: 'run' } };
    }
    const isWaiting = this.threads.root.translator.interrupts.length > 0;
    return { type: 'run-end', stopped: status === 'interrupted' && !isWaiting };
  }

  private warn(reader: ThreadReader, failures: readonly unknown[]): void {
    for (const failure of failures) {
      reader.emit({
        type: 'warning',
        message: `A look-up failed: ${toAgentError(failure).message}`,
      });
    }
  }

  private announceBranches(reader: ThreadReader): void {
    const { groups } = this.branches;
    if (groups.length > 0) reader.emit({ type: 'branches', branches: groups });
  }

  /** Sends the answers that are for background subagents, and says whether the root has any too. */
  private async resumeTasks(
    answers: Readonly<Record<string, Answer>>,
    sink: EventSink,
  ): Promise<boolean> {
    const { root, backgroundTasks } = this.threads;
    const isAnswered = ({ translator }: typeof root): boolean =>
      translator.interrupts.some(({ id }) => id in answers);
    const tasks = backgroundTasks.filter(({ thread }) => isAnswered(thread));
    for (const task of tasks) await task.resume(answers, sink);
    return tasks.length === 0 || isAnswered(root);
  }

  private async watchForNotification({ emit, signal }: EventSink): Promise<void> {
    for (const wait of NOTIFICATION_WAITS) {
      await sleep(wait, signal);
      const run = await this.threads.root.runs.latest(signal).catch(() => undefined);
      if (run && run.run_id !== this.position.latestRunId) return emit([{ type: 'stale' }]);
    }
  }

  private async stopRun(): Promise<void> {
    const { current } = this;
    const { runs, translator } = this.threads.root;
    const wasWaiting = translator.interrupts.length > 0;
    this.current = undefined;
    this.position = { ...this.position, isBehind: true };
    for (const need of translator.translate({ type: 'stopped' }).needs) {
      if (need.type === 'note') this.notes.add({ [need.key]: need.value });
    }
    this.notes.save().catch(() => undefined);

    const run = await current;
    if (run) await runs.cancel(run.runId);
    if (wasWaiting) await runs.dropInterrupts();
  }
}

function failureIn({ tasks }: WireCheckpoint): string | undefined {
  const failures = tasks.flatMap(({ error }) => (error ? [readFailure(error)] : []));
  return failures.find((failure) => !failure.isAbort)?.message;
}
