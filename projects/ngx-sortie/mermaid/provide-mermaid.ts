import type { Provider } from '@angular/core';
import { provideMarkdownFence } from 'ngx-sortie/markdown';

/** Draws `mermaid` fences as diagrams. The `mermaid` package is fetched for the first one. */
export function provideMermaid(): Provider {
  return provideMarkdownFence('mermaid', async () => (await import('./diagram')).Diagram);
}
