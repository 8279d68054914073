import type { Interrupt } from 'ngx-sortie';

/** Whether one of the page's own tools answers it, so that nobody is to be asked. */
export function isAutomatic(interrupt: Interrupt): boolean {
  return interrupt.kind === 'tool' && interrupt.isAutomatic;
}
