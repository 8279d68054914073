import { ChangeDetectionStrategy, Component, inject, input } from '@angular/core';
import { CHAT_STRINGS } from '../strings/strings';
import type { Source } from './sources';

/** The sources of a text or a search, as links. */
@Component({
  selector: 'chat-citations',
  template: `
    <ol class="sortie-buttons" [attr.aria-label]="strings.sources">
      @for (source of sources(); track $index) {
        <li>
          <a
            class="sortie-truncate"
            target="_blank"
            rel="noopener noreferrer"
            [attr.href]="source.href"
            [attr.title]="source.quote"
          >
            @if (isNumbered()) {
              <b>{{ $index + 1 }}</b>
            }
            {{ source.label }}
          </a>
        </li>
      }
    </ol>
  `,
  styleUrl: './citations.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class Citations {
  readonly sources = input.required<readonly Source[]>();
  /** Whether marks in a text refer to them by number. */
  readonly isNumbered = input(true);

  protected readonly strings = inject(CHAT_STRINGS);
}
