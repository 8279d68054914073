import { toAgentError, TransportError } from 'ngx-sortie';
import { firstValueFrom, fromEvent, race, timer } from 'rxjs';
import type { ReconnectOptions } from '../config';
import { explain, isRefusal } from './api';

const DEFAULT_ATTEMPTS = 5;

/** Waits, or rejects as soon as the signal is aborted. */
export async function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  await firstValueFrom(race(timer(milliseconds), fromEvent(signal, 'abort')));
  signal.throwIfAborted();
}

/** Counts failed tries to rejoin a run, and waits longer after each. */
export class Backoff {
  private failures = 0;
  private wasRefused = false;

  constructor(private readonly options: ReconnectOptions = {}) {}

  get isLastTry(): boolean {
    return this.wasRefused || this.failures >= (this.options.attempts ?? DEFAULT_ATTEMPTS);
  }

  reset(): void {
    this.failures = 0;
    this.wasRefused = false;
  }

  /** Resolves when it is time for another try, and throws if there is to be none. */
  async fail(thrown: unknown, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const cause = explain(thrown);
    if (cause instanceof TransportError && cause.code === 'limit') throw cause;
    // One refusal can be a token that has just expired, and the next request reads a new one.
    if (isRefusal(cause) && this.wasRefused) throw cause;
    this.wasRefused = isRefusal(cause);

    const { attempts = DEFAULT_ATTEMPTS, delay = 500 } = this.options;
    if (++this.failures > attempts) {
      const { message, status } = toAgentError(cause ?? '');
      throw new TransportError(
        `The connection to the run was lost. ${message}`.trim(),
        'network',
        status,
      );
    }
    if (this.failures > 1) await pause(delay * 2 ** (this.failures - 2), signal);
  }
}
