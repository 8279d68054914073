import { computed, inject, Injector, untracked, type Signal } from '@angular/core';
import { injectAgent, type Agent } from 'ngx-sortie';

/** The input's value, or the injected agent while it has none. */
export function injectAgentOr<T>(given: Signal<T | undefined>): Signal<T | Agent> {
  const injector = inject(Injector);
  return computed(() => given() ?? untracked(() => injectAgent({ injector })));
}
