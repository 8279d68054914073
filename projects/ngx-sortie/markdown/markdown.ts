import {
  booleanAttribute,
  ChangeDetectionStrategy,
  Component,
  effect,
  ElementRef,
  DestroyRef,
  inject,
  Injector,
  input,
  linkedSignal,
  PendingTasks,
  signal,
} from '@angular/core';
import { Lazy } from './lazy';
import type { MarkdownView } from './markdown-view';

const renderer = new Lazy(() => import('./create-view'));

/** Fetches the parser ahead of the first `<sortie-markdown>`, which then renders at once. */
export async function preloadMarkdown(): Promise<void> {
  await renderer.load();
}

/** Shows GitHub-flavoured markdown, whole or as it is being written. */
@Component({
  selector: 'sortie-markdown',
  template: '',
  styles: ':host { display: block; min-width: 0 }',
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { '[class.md-streaming]': 'streaming()', '[class.md-streamed]': 'streamed()' },
})
export class Markdown {
  /** The markdown source. Appending to it costs only the work for what was added. */
  readonly text = input.required<string>();
  /** Whether more text is coming. Half-written syntax is then completed or held back. */
  readonly streaming = input(false, { transform: booleanAttribute });

  /** Whether the text has ever streamed, in which case the browser knows the size of each block. */
  protected readonly streamed = linkedSignal<boolean, boolean>({
    source: this.streaming,
    computation: (streaming, previous) => streaming || !!previous?.value,
  });

  private readonly view = signal<Pick<MarkdownView, 'update'> | undefined>(undefined);

  constructor() {
    const injector = inject(Injector);
    const lifetime = inject(DestroyRef);
    const element = inject<ElementRef<Element>>(ElementRef).nativeElement;
    effect(() => this.view()?.update(this.text(), this.streaming()));
    if (renderer.value) {
      this.view.set(renderer.value.createView(injector));
      return;
    }
    inject(PendingTasks).run(async () => {
      try {
        const { createView } = await renderer.load();
        if (!lifetime.destroyed) this.view.set(createView(injector));
      } catch (error) {
        this.view.set({ update: (text) => (element.textContent = text) });
        throw error;
      }
    });
  }
}
