import { isConnectionError, toAgentError, TransportError } from 'ngx-sortie';
import { isRefusal, sleep } from 'ngx-sortie/http';
import { threadPath, type Api, type StoredThread } from '../requests/api';
import type { Runs } from '../requests/runs';
import { isActive } from '../wire/runs';

/** A thread stays busy for a moment after its run. These are the waits between looks at it. */
const SETTLE_WAITS = [0, 50, 100, 200, 400];

/** The error for a thread that the server does not have. */
export function deletedError(cause?: unknown): TransportError {
  return new TransportError('The server does not have this thread.', 'deleted', 404, { cause });
}

/** Tells whether something else has changed a thread, without downloading the thread. */
export class ChangeWatch {
  /** The thread as it was when the page last agreed with it. Unset until it has been read. */
  private known: Partial<Pick<StoredThread, 'status' | 'updated_at'>> | undefined;
  private runId: string | undefined;
  private wasFound = false;
  private settling: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly api: Api,
    private readonly runs: Pick<Runs, 'threadId' | 'latest'>,
  ) {}

  /** The last run that the page knows of. */
  get latestRunId(): string | undefined {
    return this.runId;
  }

  /** The page shows the thread as it is here. */
  noteRead(thread: StoredThread | undefined, runId: string | undefined): void {
    this.wasFound ||= thread !== undefined;
    this.known = thread ?? {};
    this.runId = runId;
  }

  /** The page has started this run. */
  noteStarted(runId: string): void {
    this.noteRead(undefined, runId);
  }

  /** The page has seen a run end, or has ended it. What the thread then comes to is no change. */
  noteEnded(): void {
    const known = (this.known = {});
    const settle = async (): Promise<void> => {
      for (const wait of SETTLE_WAITS) {
        await sleep(wait, this.api.lifetime);
        const thread = await this.find(AbortSignal.timeout(5000));
        if (this.known !== known || !thread) return;
        if (thread.status !== 'busy') return this.noteRead(thread, this.runId);
      }
    };
    // Without it, the next check asks for the latest run, which costs more.
    this.settling = settle().catch(() => undefined);
  }

  /** Rejects only if the server cannot be reached, or says that the thread is gone. */
  async hasChanged(signal: AbortSignal): Promise<boolean> {
    await this.settling;
    try {
      return await this.compare(signal);
    } catch (error) {
      const failure = toAgentError(error);
      if (signal.aborted || isConnectionError(failure) || failure.code === 'deleted') throw error;
      // A server that cannot say must still take messages.
      return false;
    }
  }

  /** The thread, `null` if it is gone, or `undefined` if this server does not say. */
  async find(signal: AbortSignal): Promise<StoredThread | null | undefined> {
    const { threadId } = this.runs;
    const found = await this.api.searchThreads([threadId], signal);
    if (found) return found[0] ?? null;
    try {
      return await this.api.json<StoredThread>(threadPath(threadId), { signal });
    } catch (error) {
      if (!isRefusal(error)) throw error;
      // A server with nothing but runs answers 404 for every thread.
      return toAgentError(error).status === 404 && this.wasFound ? null : undefined;
    }
  }

  private async compare(signal: AbortSignal): Promise<boolean> {
    const thread = await this.find(signal);
    const { known } = this;
    if (thread === null) throw deletedError();
    if (!thread) return false;
    if (!known || (known.status ?? thread.status) !== thread.status) return true;
    if (known.status && known.updated_at === thread.updated_at) return false;
    // A new title changes the time too.
    const run = await this.runs.latest(signal);
    if (run?.run_id !== this.runId || isActive(run)) return true;
    if (this.known === known) this.noteRead(thread, this.runId);
    return false;
  }
}
