import { computed, inject, Injector, type Signal } from '@angular/core';
import { injectAgent, type Agent } from 'ngx-sortie';

/** The agent that was given, or else the nearest one. */
export function givenOrNearest(given: Signal<Agent | undefined>): Signal<Agent> {
  const injector = inject(Injector);
  return computed(() => given() ?? injectAgent({ injector }));
}
