import { NgTemplateOutlet } from '@angular/common';
import { ChangeDetectionStrategy, Component, inject, input, resource, signal } from '@angular/core';
import { DEFAULT_MARKDOWN_LABELS, MARKDOWN_LABELS, type MarkdownFence } from 'ngx-sortie/markdown';
import { draw } from './draw';

/** A Mermaid diagram with its source folded under it, or the source alone if it cannot be drawn. */
@Component({
  selector: 'sortie-diagram',
  imports: [NgTemplateOutlet],
  template: `
    <ng-template #source><ng-content /></ng-template>
    @if (picture.hasValue() && !refused()) {
      @let drawn = picture.value();
      <div class="frame">
        <div class="picture" role="group" tabindex="0" [attr.aria-label]="labels.diagram">
          <img
            [src]="drawn.url"
            [alt]="labels.diagram"
            [width]="drawn.width"
            [height]="drawn.height"
            [style.--_width.px]="drawn.width"
            (error)="refused.set(true)"
          />
        </div>
        <details>
          <summary>{{ labels.code }}</summary>
          <ng-container [ngTemplateOutlet]="source" />
        </details>
      </div>
    } @else {
      <ng-container [ngTemplateOutlet]="source" />
    }
  `,
  styleUrl: './diagram.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class Diagram implements MarkdownFence {
  /** The diagram's source. */
  readonly code = input.required<string>();

  protected readonly labels = { ...DEFAULT_MARKDOWN_LABELS, ...inject(MARKDOWN_LABELS) };
  /** Whether the page would not show the image, as under a strict content security policy. */
  protected readonly refused = signal(false);
  protected readonly picture = resource({
    params: this.code,
    loader: ({ params }) => draw(params),
  });
}
