import { DestroyRef, DOCUMENT, inject, NgZone, signal, type Signal } from '@angular/core';

/** What an agent does when something happens to the page. */
export interface PageListener {
  /** The user is back, or the network is. */
  resumed(): void;
  /** Whether leaving the page would lose something. */
  hasUnsavedWork(): boolean;
}

/** Listens to the page until the injector is destroyed. Gives whether the browser has a network. */
export function watchPage(listener: PageListener): Signal<boolean> {
  // Agents also run where there is no page, as in a conformance test under Node.
  const page = 'document' in globalThis ? inject(DOCUMENT) : undefined;
  const view = page?.defaultView;
  const hasNetwork = (): boolean => view?.navigator?.onLine !== false;
  const isOnline = signal(hasNetwork());
  const resume = (): void => {
    isOnline.set(hasNetwork());
    if (!page?.hidden) listener.resumed();
  };
  const handlers: Record<string, (event: Event) => void> = {
    focus: resume,
    visibilitychange: resume,
    offline: () => isOnline.set(false),
    online: () => {
      isOnline.set(true);
      listener.resumed();
    },
    beforeunload: (event) => listener.hasUnsavedWork() && event.preventDefault(),
  };
  const [zone, destroyRef] = [inject(NgZone), inject(DestroyRef)];
  for (const [type, handler] of Object.entries(handlers)) {
    zone.runOutsideAngular(() => view?.addEventListener(type, handler));
    destroyRef.onDestroy(() => view?.removeEventListener(type, handler));
  }
  return isOnline.asReadonly();
}
