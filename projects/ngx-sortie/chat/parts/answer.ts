import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';
import type { TextPart } from 'ngx-sortie';
import { Markdown } from 'ngx-sortie/markdown';
import { readExactly } from '../value/exact';
import { Fields } from '../value/fields';
import { isBlank, losesDigits, unpack } from '../value/present';
import { ViewOutlet } from '../views/view-outlet';
import type { StructuredPart } from '../views/view-types';
import { Citations } from './citations';
import { toSources, withMarks } from './sources';

/** What a model wrote: prose with its sources, or fields if it is nothing but JSON. */
@Component({
  selector: 'chat-answer',
  imports: [Citations, Fields, Markdown, ViewOutlet],
  template: `
    @if (structured(); as structured) {
      <chat-fields *chatView="structured" class="framed" [value]="exact()" />
    } @else {
      <sortie-markdown [text]="markdown()" [streaming]="streaming()" />
    }
    @if (sources().length) {
      <chat-citations [sources]="sources()" />
    }
  `,
  styles: `
    :host {
      display: block;
    }
    chat-citations {
      margin-top: var(--_gap, 12px);
    }
  `,
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class Answer {
  readonly part = input.required<TextPart>();
  readonly streaming = input(false);

  protected readonly sources = computed(() => toSources(this.part().citations()));
  protected readonly markdown = computed(() =>
    withMarks(this.part().text(), this.part().citations()),
  );
  protected readonly exact = computed(() => readExactly(this.part().text()));
  protected readonly structured = computed((): StructuredPart | undefined => {
    if (this.streaming()) return undefined;
    const text = this.part().text();
    // A list counts only if it holds objects, since `[1]` is more likely to be prose.
    const value = /^\s*(\[\s*)?\{/.test(text) ? unpack(text) : text;
    if (value === text || isBlank(value) || losesDigits(text)) return undefined;
    return { type: 'structured', value };
  });
}
