import { ElementRef, inject, NgZone } from '@angular/core';
import { ChatScroll } from './scroll';

/** Starts reporting whether the host is on or near the screen, and returns what ends that. */
export type WatchNearness = (report: (isNear: boolean) => void) => () => void;

/** Prepares to watch the host. `margin` is how far outside the chat's view still counts as near. */
export function injectNearness(margin: string): WatchNearness {
  const host = inject<ElementRef<Element>>(ElementRef).nativeElement;
  const root = inject(ChatScroll, { optional: true })?.element;
  const zone = inject(NgZone);
  // A simulated DOM, as in an app's unit tests, has no screen.
  if (typeof IntersectionObserver === 'undefined') {
    return (report) => {
      report(true);
      return () => undefined;
    };
  }
  return (report) =>
    zone.runOutsideAngular(() => {
      const observer = new IntersectionObserver(
        (entries) => report(entries.at(-1)?.isIntersecting ?? true),
        { root, rootMargin: `${margin} 0px` },
      );
      observer.observe(host);
      return () => observer.disconnect();
    });
}
