import { Location } from '@angular/common';
import { assertInInjectionContext, inject, signal, type Signal } from '@angular/core';
import { takeUntilDestroyed } from '@angular/core/rxjs-interop';
import { NavigationEnd, Router } from '@angular/router';

/** The two agent options that tie the open thread to the URL. */
export interface ThreadInUrl {
  readonly threadId: Signal<string | null>;
  readonly onThreadId: (id: string | null) => void;
}

/**
 * Keeps the open thread's id in a query parameter, so that links, reloads and Back all work.
 * Spread it into an agent's options: `provideAgent(() => ({ ...threadInUrl(), apiUrl, assistantId }))`.
 */
export function threadInUrl({ param = 'thread' }: { param?: string } = {}): ThreadInUrl {
  assertInInjectionContext(threadInUrl);
  const router = inject(Router);
  const read = (url: string): string | null =>
    router.parseUrl(url).queryParamMap.get(param) || null;

  // An agent can be made before the first navigation, or in the middle of any other.
  const arriving = router.currentNavigation()?.finalUrl;
  const threadId = signal(read(arriving ? router.serializeUrl(arriving) : inject(Location).path()));

  router.events.pipe(takeUntilDestroyed()).subscribe((event) => {
    if (event instanceof NavigationEnd) threadId.set(read(event.urlAfterRedirects));
  });

  return {
    threadId: threadId.asReadonly(),
    onThreadId(id): void {
      if (id === threadId()) return;
      threadId.set(id);
      void router.navigate([], {
        queryParams: { [param]: id },
        queryParamsHandling: 'merge',
        preserveFragment: true,
      });
    },
  };
}
