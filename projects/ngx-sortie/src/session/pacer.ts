/**
 * Runs queued jobs in order, at most once per interval, so that a burst of tokens costs one view
 * update. It uses a timer and not a frame, because frames stop in a hidden tab.
 */
export class Pacer {
  private readonly jobs: (() => void)[] = [];
  private timer: ReturnType<typeof setTimeout> | undefined;
  private lastFlush = -Infinity;
  private isFlushing = false;

  /** `report` gets what a job throws. The jobs after it still run. */
  constructor(
    private readonly interval: number,
    private readonly report: (error: unknown) => void,
  ) {}

  add(job: () => void): void {
    this.jobs.push(job);
    if (this.interval === 0) return this.flush();
    const wait = Math.max(0, this.lastFlush + this.interval - performance.now());
    this.timer ??= setTimeout(() => this.flush(), wait);
  }

  flush(): void {
    if (this.isFlushing) return;
    this.isFlushing = true;
    this.lastFlush = performance.now();
    // The iterator also reaches jobs that these jobs add.
    for (const job of this.jobs) {
      try {
        job();
      } catch (error) {
        this.report(error);
      }
    }
    this.isFlushing = false;
    this.clear();
  }

  clear(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.jobs.length = 0;
  }
}
