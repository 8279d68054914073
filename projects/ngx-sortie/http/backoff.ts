import { toAgentError, TransportError } from 'ngx-sortie';
import { isRefusal } from './errors';

/** How a broken stream is rejoined. */
export interface ReconnectOptions {
  /** Failed tries in a row before the run shows an error. Default 5. */
  readonly attempts?: number;
  /** The wait before the second try, in milliseconds. It doubles each time. Default 500. */
  readonly delay?: number;
  /** Milliseconds of silence after which a stream is opened anew. Default 15,000. */
  readonly idleTimeout?: number;
}

/** Waits, or rejects as soon as the signal is aborted. */
export function sleep(milliseconds: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const abort = (): void => {
      clearTimeout(timer);
      reject(signal.reason);
    };
    const timer = setTimeout(() => {
      signal.removeEventListener('abort', abort);
      resolve();
    }, milliseconds);
    signal.addEventListener('abort', abort, { once: true });
  });
}

/** Counts failed tries to rejoin a stream, and waits longer after each. */
export class Backoff {
  /** Milliseconds of silence after which a stream should be opened anew. */
  readonly idleTimeout: number;

  private readonly attempts: number;
  private readonly delay: number;
  private failures = 0;

  constructor({ attempts = 5, delay = 500, idleTimeout = 15_000 }: ReconnectOptions = {}) {
    this.attempts = attempts;
    this.delay = delay;
    this.idleTimeout = idleTimeout;
  }

  /** Whether one more failure would be the last. */
  get isLastTry(): boolean {
    return this.failures >= this.attempts;
  }

  /** Starts counting again, after a try that brought something. */
  reset(): void {
    this.failures = 0;
  }

  /** Resolves when it is time for another try. Throws if none is left, or none could help. */
  async wait(cause: unknown, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const { code, message, status } = toAgentError(cause);
    if (isRefusal(cause) || (code !== 'network' && code !== 'http')) throw cause;
    if (++this.failures > this.attempts) {
      const lost = `The connection to the run was lost. ${message}`;
      throw new TransportError(lost, 'network', status, { cause });
    }
    if (this.failures > 1) await sleep(this.delay * 2 ** (this.failures - 2), signal);
  }
}
