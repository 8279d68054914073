import type { Api } from '../client/api';
import { pause } from '../client/rejoin';
import { isActive } from '../client/wire';

const TICK = 50;
/** How many quiet ticks pass between two questions, when the end is near and when it is not. */
const NEAR_TICKS = 10;
const FAR_TICKS = 60;

/**
 * Asks the server whether a quiet run has ended. A thread's stream stays open after a run, and is
 * sure to mark only a success: Python says `interrupted` once, while siblings may still be at work.
 */
export class EndWatch {
  /** Whether a stream is open, so that silence means something. */
  isListening = false;
  /** Set for every event. */
  hasHeard = false;
  /** Whether the stream has announced an end. */
  isNear = false;

  constructor(
    private readonly api: Api,
    private readonly threadId: string,
    private readonly runId: string,
  ) {}

  /** Resolves with the run's last status, once the stream has had time to bring the rest. */
  async status(signal: AbortSignal): Promise<string> {
    let status: string | undefined;
    for (let quiet = 0; ;) {
      await pause(TICK, signal);
      quiet = this.hasHeard || !this.isListening ? 0 : quiet + 1;
      this.hasHeard = false;
      if (quiet === 0) continue;
      if (status) return status;
      if (this.isNear ? quiet < 4 || quiet % NEAR_TICKS === 0 : quiet % FAR_TICKS === 0) {
        status = await this.ask(signal);
      }
    }
  }

  private async ask(signal: AbortSignal): Promise<string | undefined> {
    // The reader reports a server that cannot be reached.
    const run = await this.api.runs
      .get(this.threadId, this.runId, { signal })
      .catch(() => undefined);
    return isActive(run) ? undefined : run?.status;
  }
}
