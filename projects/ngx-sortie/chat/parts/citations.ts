import { ChangeDetectionStrategy, Component, computed, inject, input } from '@angular/core';
import type { Citation } from 'ngx-sortie';
import { CHAT_STRINGS } from '../strings/strings';
import { webAddress } from './web-address';

/** The sources of a text, each once. */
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
            <b>{{ $index + 1 }}</b> {{ source.label }}
          </a>
        </li>
      }
    </ol>
  `,
  styleUrl: './citations.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class Citations {
  readonly citations = input.required<readonly Citation[]>();

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly sources = computed(() => {
    const sources = this.citations().map(({ url, title, quote }) => {
      const address = webAddress(url);
      return { href: address?.href, label: title || address?.host || quote || url, quote };
    });
    return [...new Map(sources.map((source) => [source.href ?? source.label, source])).values()];
  });
}
