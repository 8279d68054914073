import {
  afterRenderEffect,
  ChangeDetectionStrategy,
  Component,
  input,
  signal,
  untracked,
  viewChild,
  type ElementRef,
} from '@angular/core';
import { drawInertPage } from './inert-page';

/** An HTML file in a sandbox that runs and loads nothing. */
@Component({
  selector: 'chat-page',
  // The same origin lets this page fill the frame. With scripts forbidden, the frame cannot use it.
  template: `<iframe
    #frame
    sandbox="allow-same-origin"
    [title]="name()"
    (load)="onLoad()"
  ></iframe>`,
  styles: `
    :host,
    iframe {
      display: block;
      box-sizing: border-box;
      width: 100%;
      height: 100%;
      min-height: 16rem;
    }
    iframe {
      border: 1px solid var(--_border);
      border-radius: var(--_radius);
      background: #fff;
      color-scheme: light;
    }
  `,
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class Page {
  /** The file's text. */
  readonly html = input.required<string>();
  /** The file's name. */
  readonly name = input.required<string>();

  private readonly frame = viewChild.required<ElementRef<HTMLIFrameElement>>('frame');
  private readonly loads = signal(0);

  constructor() {
    afterRenderEffect(() => {
      this.loads();
      const view = this.frame().nativeElement.contentDocument?.defaultView;
      if (view) drawInertPage(this.html(), view);
    });
  }

  /** Some browsers replace a new frame's document once more. The event can come during rendering. */
  protected onLoad(): void {
    untracked(() => this.loads.update((count) => count + 1));
  }
}
