import { ChangeDetectionStrategy, Component, inject, input } from '@angular/core';
import type { Subagent } from 'ngx-sortie';
import { CHAT_STRINGS } from '../strings/strings';
import { StatusMark } from '../theme/status-mark';

/** Says why a restored subagent's transcript is not shown. */
@Component({
  selector: 'chat-load-notice',
  imports: [StatusMark],
  template: `
    @switch (subagent().loadState()) {
      @case ('unavailable') {
        {{ strings.transcriptUnavailable }}
      }
      @case ('failed') {
        {{ strings.transcriptFailed }}
        <button type="button" class="sortie-button" (click)="subagent().load()">
          {{ strings.retry }}
        </button>
      }
      @default {
        <chat-status-mark status="pending" />{{ strings.loadingTranscript }}
      }
    }
  `,
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'sortie-note', role: 'status' },
})
export class LoadNotice {
  readonly subagent = input.required<Subagent>();

  protected readonly strings = inject(CHAT_STRINGS);
}
