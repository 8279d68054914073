import { Clipboard } from '@angular/cdk/clipboard';
import { isPlatformBrowser } from '@angular/common';
import {
  booleanAttribute,
  ChangeDetectionStrategy,
  Component,
  effect,
  ElementRef,
  inject,
  input,
  linkedSignal,
  PendingTasks,
  PLATFORM_ID,
  signal,
  ViewEncapsulation,
} from '@angular/core';
import { injectImagePolicy } from './image-policy';
import { MARKDOWN_LABELS } from './labels';
import { Lazy } from './lazy';
import type { MarkdownView } from './markdown-view';
import type { RenderHost } from './render/context';

const renderer = new Lazy(() => import('./markdown-view'));

/** Fetches the parser ahead of the first `<sortie-markdown>`, which then renders at once. */
export async function preloadMarkdown(): Promise<void> {
  await renderer.load();
}

/** Shows GitHub-flavoured markdown, whole or as it is being written. */
@Component({
  selector: 'sortie-markdown',
  template: '',
  styleUrls: ['./markdown.css', './code.css', './math.css'],
  // The content is built outside the template, where emulated encapsulation does not reach.
  encapsulation: ViewEncapsulation.None,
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

  private readonly element = inject<ElementRef<HTMLElement>>(ElementRef).nativeElement;
  private readonly tasks = inject(PendingTasks);
  private readonly clipboard = inject(Clipboard);
  private readonly unavailable = signal(false);
  private readonly view = signal<MarkdownView | undefined>(undefined);
  private readonly host: RenderHost = {
    labels: inject(MARKDOWN_LABELS),
    allowsImage: injectImagePolicy(),
    inBrowser: isPlatformBrowser(inject(PLATFORM_ID)),
    copy: (text) => this.clipboard.copy(text),
    waitFor: (work) => this.tasks.run(() => work),
  };

  constructor() {
    this.createView();
    effect(() => {
      if (this.unavailable()) this.element.textContent = this.text();
      else this.view()?.update(this.text(), this.streaming());
    });
  }

  private createView(): void {
    if (renderer.value) {
      this.view.set(new renderer.value.MarkdownView(this.element, this.host));
      return;
    }
    this.host.waitFor(
      renderer.load().then(
        () => this.createView(),
        (error: unknown) => {
          this.unavailable.set(true);
          throw error;
        },
      ),
    );
  }
}
