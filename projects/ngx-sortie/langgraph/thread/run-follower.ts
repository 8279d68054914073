import { toAgentError, type AgentEvent } from 'ngx-sortie';
import type { RunReader } from '../requests/run-reader';
import { readFailure } from '../wire/errors';
import type { WireCheckpoint } from '../wire/graph-events';
import type { Branches } from './branches';
import type { NoteStore } from './note-store';
import type { KnownRun, Thread, ThreadReader } from './thread-reader';

/** Reads the conversation's runs to their ends, and says how each ended. */
export class RunFollower {
  constructor(
    private readonly thread: Thread,
    private readonly notes: NoteStore,
    private readonly branches: Branches,
  ) {}

  /** Reads a run to its end. Where the stream leaves doubt, the server is asked. */
  async follow(run: RunReader, reader: ThreadReader): Promise<AgentEvent> {
    const { status, error, hasGaps } = await reader.follow(run);
    const isSuccess = status === 'success';
    let failure = error;
    // A stream does not say which calls of a failed run threw.
    const isInDoubt = !isSuccess || hasGaps || this.thread.translator.hasUnconfirmedInterrupts;
    if (isInDoubt && this.thread.api.has('state')) {
      const checkpoint = await reader.history.latest();
      failure ??= failureIn(checkpoint);
      await this.show(reader, checkpoint, { run_id: run.runId, status });
    }
    reader.take({ type: 'ended', runId: run.runId, isSuccess });
    warn(reader, await reader.settle());
    return this.conclude(reader, status, failure);
  }

  /** Shows a checkpoint. A look-up that fails costs only the detail that it was for. */
  async show(reader: ThreadReader, at: WireCheckpoint, run: KnownRun | undefined): Promise<void> {
    warn(reader, await reader.show(at, run));
  }

  /** Saves the notes, and gives the event that ends the run. */
  async conclude(reader: ThreadReader, status: string, failure?: string): Promise<AgentEvent> {
    const unsaved = await this.notes.save().then(
      () => undefined,
      (error: unknown) => toAgentError(error),
    );
    if (unsaved && this.branches.hasUnsaved && status === 'success') {
      const message = `The earlier version of this turn will be lost on a reload. ${unsaved.message}`;
      return { type: 'run-end', error: { ...unsaved, message, code: 'storage' } };
    }
    if (unsaved) {
      reader.emit({ type: 'warning', message: `Notes were not saved: ${unsaved.message}` });
    }
    return this.endOf(status, failure);
  }

  /** The event that says how a stored run ended. */
  endOfStored(run: KnownRun | undefined, checkpoint: WireCheckpoint): AgentEvent {
    return this.endOf(run?.status, failureIn(checkpoint));
  }

  private endOf(status: string | undefined, failure: string | undefined): AgentEvent {
    if (status === 'error' || status === 'timeout') {
      const message = failure ?? (status === 'timeout' ? 'The run timed out.' : 'The run failed.');
      return { type: 'run-end', error: { message, code: 'run' } };
    }
    const isWaiting = this.thread.translator.interrupts.length > 0;
    return { type: 'run-end', stopped: status === 'interrupted' && !isWaiting };
  }
}

function warn(reader: ThreadReader, failures: readonly unknown[]): void {
  for (const failure of failures) {
    reader.emit({ type: 'warning', message: `A look-up failed: ${toAgentError(failure).message}` });
  }
}

function failureIn({ tasks }: WireCheckpoint): string | undefined {
  const failures = tasks.flatMap(({ error }) => (error ? [readFailure(error)] : []));
  return failures.find((failure) => !failure.isAbort)?.message;
}
