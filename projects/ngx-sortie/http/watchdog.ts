import { SilenceError } from './errors';

/** Aborts a request when its caller does, or when nothing has arrived for too long. */
export class Watchdog {
  private readonly controller = new AbortController();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private heardAt = 0;

  /** The signal to make the request with. */
  readonly signal = this.controller.signal;

  constructor(private readonly callerSignal?: AbortSignal | null) {
    callerSignal?.throwIfAborted();
    callerSignal?.addEventListener('abort', this.follow);
  }

  /** Starts to allow this many milliseconds of silence, in place of any earlier limit. */
  allow(silence: number): void {
    clearTimeout(this.timer);
    this.hear();
    const check = (): void => {
      const left = this.heardAt + silence - performance.now();
      if (left > 0) this.timer = setTimeout(check, left);
      else this.abort(new SilenceError());
    };
    if (Number.isFinite(silence)) check();
  }

  /** Notes that bytes arrived. It leaves the timer alone, because this runs for every token. */
  hear(): void {
    this.heardAt = performance.now();
  }

  /** Ends the request, if it is still open. */
  abort(reason?: unknown): void {
    this.stop();
    this.controller.abort(reason);
  }

  /** Stops watching a request that has finished. */
  stop(): void {
    clearTimeout(this.timer);
    this.callerSignal?.removeEventListener('abort', this.follow);
  }

  private readonly follow = (): void => this.abort(this.callerSignal?.reason);
}
