import { TransportError, type Answer, type WorkStatus } from 'ngx-sortie';
import { sleep, type EventSink } from 'ngx-sortie/http';
import { unlessRefused } from '../requests/api';
import { RunReader } from '../requests/run-reader';
import { statusOfRun } from '../translate/background-tasks';
import { isActive, type StoredRun } from '../wire/runs';
import { ThreadReader, type Thread } from './thread-reader';

/** An update cancels a task's run before it starts the next, and the card should not blink. */
const HANDOVER_WAIT = 300;

/** A background subagent, which runs on a thread of its own. */
export class BackgroundTask {
  /** The run whose outcome the card shows. */
  private reportedRunId: string | undefined;

  constructor(
    private readonly subagentId: string,
    readonly thread: Thread,
    private readonly parent: Thread,
  ) {}

  /** Gives a restored card its status, which the parent's record may be behind on. */
  async resolve(sink: EventSink): Promise<void> {
    const run = await this.thread.runs.latest(sink.signal).catch(() => undefined);
    if (!run) return this.trustParent(sink);
    const reader = new ThreadReader(this.thread, sink);
    // A run that pauses for an answer is a success too, so only its state tells.
    if (run.status === 'success') await reader.show(await reader.history.latest(), run);
    this.report(reader, run);
  }

  /** Reads its transcript and its runs until none is left. Says whether one ended meanwhile. */
  async follow(sink: EventSink): Promise<boolean> {
    const { api, runs } = this.thread;
    const reader = new ThreadReader(this.thread, sink);
    let followed: string | undefined;
    let error: string | undefined;
    for (;;) {
      const run = await unlessRefused(runs.latest(sink.signal), () => undefined);
      if (!run) {
        this.trustParent(sink);
        throw new TransportError('This task runs on another server.', 'unavailable');
      }
      await reader.show(await reader.history.latest(), run);
      if (!isActive(run) || run.run_id === followed) {
        reader.take({ type: 'ended', runId: run.run_id, isSuccess: run.status === 'success' });
        this.report(reader, run, error);
        return followed !== undefined;
      }
      followed = run.run_id;
      const end = await reader.follow(new RunReader(api, runs, followed, 'background'));
      error = end.error;
      if (end.status === 'interrupted') await sleep(HANDOVER_WAIT, sink.signal);
    }
  }

  async resume(answers: Readonly<Record<string, Answer>>, sink: EventSink): Promise<void> {
    const { api, runs, translator } = this.thread;
    const resume = translator.toResume(answers);
    const run = await runs.latest(api.lifetime);
    const reader = new ThreadReader(this.thread, sink);
    // An earlier try may have got through, or another tab may have answered.
    if (run && !isActive(run) && run.run_id === this.reportedRunId) {
      await runs.create({ assistantId: run.assistant_id, resume, options: {} });
    }
    reader.take({ type: 'resumed', answers });
    // The store follows a background subagent whenever it starts to run.
    reader.emit({ type: 'subagent', id: this.subagentId, status: 'running' });
  }

  async stop(): Promise<void> {
    const { api, runs, translator } = this.thread;
    const wasWaiting = translator.interrupts.length > 0;
    translator.translate({ type: 'stopped' });
    const run = await runs.latest(api.lifetime);
    if (run && isActive(run)) await runs.cancel(run.run_id);
    if (wasWaiting) await runs.dropInterrupts();
  }

  private trustParent(sink: EventSink): void {
    const { subagentId } = this;
    new ThreadReader(this.parent, sink).take({ type: 'task-unreachable', subagentId });
  }

  private report(reader: ThreadReader, run: StoredRun, failure?: string): void {
    const { interrupts, report } = this.thread.translator;
    this.reportedRunId = run.run_id;
    let status: WorkStatus = statusOfRun(run.status);
    if (!isActive(run) && interrupts.length > 0) status = 'suspended';
    else if (status === 'complete' && report === undefined) status = 'stopped';
    const message = failure ?? 'The background task failed.';
    reader.emit({
      type: 'subagent',
      id: this.subagentId,
      status,
      startedAt: Date.parse(run.created_at),
      ...(status === 'error' && { error: { message, code: 'run' } }),
      ...(status === 'complete' && { result: report }),
    });
  }
}
