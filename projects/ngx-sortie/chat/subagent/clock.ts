import { inject, Injectable, NgZone, signal } from '@angular/core';

/** The one timer behind every elapsed time. It runs only while something shows one. */
@Injectable({ providedIn: 'root' })
export class Clock {
  readonly now = signal(Date.now());

  private readonly zone = inject(NgZone);
  private users = 0;
  private timer: ReturnType<typeof setInterval> | undefined;

  /** Keeps `now` ticking, and returns what lets it stop. */
  use(): () => void {
    if (this.users++ === 0) {
      const tick = (): void => this.now.set(Date.now());
      tick();
      this.timer = this.zone.runOutsideAngular(() => setInterval(tick, 1000));
    }
    return () => {
      if (--this.users === 0) clearInterval(this.timer);
    };
  }
}
