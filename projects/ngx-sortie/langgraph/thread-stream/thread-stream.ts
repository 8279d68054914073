import { TransportError } from 'ngx-sortie';
import { explain, type Api } from '../client/api';
import { threadPath } from '../client/threads-client';
import { isActive, type RunHandle, type RunStart, type StoredRun, type Wire } from '../client/wire';
import { History } from '../thread/history';
import type { CommandAnswer } from './protocol';
import { ThreadReader } from './thread-reader';

const NO_SUCH_PROTOCOL =
  "This server has no thread stream. Update it, or leave out `protocol: 'thread'`.";

type ListedRun = StoredRun & {
  readonly kwargs?: { readonly stream_mode?: readonly string[] | null };
};

/** The thread stream, whose tokens are small. What it cannot say safely goes by the run stream. */
export class ThreadStream implements Wire {
  constructor(
    private readonly api: Api,
    private readonly runStream: Wire,
  ) {}

  async start(threadId: string, start: RunStart): Promise<RunHandle> {
    // `values` repeats the whole state at every step, which in a long thread outweighs the tokens.
    if (start.isLong || !(await this.canSay(threadId, start))) {
      return this.runStream.start(threadId, start);
    }

    const { result, error, message } = await this.command(threadId, {
      assistant_id: this.api.config.assistantId,
      input: start.resume ?? start.input,
      config: start.checkpointId && { configurable: { checkpoint_id: start.checkpointId } },
      metadata: start.metadata,
      multitaskStrategy: 'reject',
    });
    if (result?.run_id) return new ThreadReader(this.api, threadId, result.run_id, false);
    if (error === 'unsupported') {
      throw new TransportError(`${NO_SUCH_PROTOCOL} ${message}`, 'unavailable', 400);
    }
    throw new TransportError(`The server did not start the run. ${message ?? ''}`.trim(), 'run');
  }

  /** A run is read on the wire that started it. */
  join(threadId: string, run: ListedRun): RunHandle {
    const modes = run.kwargs?.stream_mode ?? [];
    return modes.includes('tools') && modes.includes('messages')
      ? new ThreadReader(this.api, threadId, run.run_id, true)
      : this.runStream.join(threadId, run);
  }

  /**
   * `run.start` takes any input as the answer to a pending interrupt, and any answer as input when
   * none is pending. On JS it also starts a second run on a busy thread.
   */
  private async canSay(threadId: string, { resume, checkpointId }: RunStart): Promise<boolean> {
    const history = new History(this.api, threadId, this.api.lifetime);
    const [{ tasks }, run] = await Promise.all([history.state(), history.latestRun()]);
    const pending = tasks.flatMap((task) => task.interrupts ?? []).map(({ id }) => id);
    if (isActive(run)) return false;
    return resume
      ? !checkpointId && Object.keys(resume).every((id) => pending.includes(id))
      : pending.length === 0;
  }

  private async command(threadId: string, params: object): Promise<CommandAnswer> {
    const path = threadPath(threadId, 'commands');
    const json = { id: 1, method: 'run.start', params };
    try {
      return await (await this.api.streams.open(path, { json, signal: this.api.lifetime })).json();
    } catch (thrown) {
      const error = explain(thrown);
      // A 404 that says more is about the assistant or the thread.
      const hasNoRoute =
        error instanceof TransportError && /\(HTTP 404\)\.( 404)? not found$/i.test(error.message);
      throw hasNoRoute ? new TransportError(NO_SUCH_PROTOCOL, 'unavailable', 404) : error;
    }
  }
}
