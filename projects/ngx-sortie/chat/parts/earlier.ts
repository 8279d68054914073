import { ChangeDetectionStrategy, Component, inject, input } from '@angular/core';
import type { Agent } from 'ngx-sortie';
import { CHAT_STRINGS } from '../strings/strings';
import { StatusMark } from '../theme/status-mark';

/** Offers the messages that a summary took the place of, or says why they are not here. */
@Component({
  selector: 'chat-earlier',
  imports: [StatusMark],
  template: `
    @let state = agent().earlier();
    @switch (state) {
      @case ('loading') {
        <chat-status-mark status="pending" />{{ strings.loadingEarlier }}
      }
      @case ('unavailable') {
        {{ strings.earlierUnavailable }}
      }
      @case ('failed') {
        {{ strings.earlierFailed }}
      }
    }
    @if (state === 'unloaded' || state === 'failed') {
      <button type="button" class="sortie-button" (click)="agent().loadEarlier()">
        {{ state === 'failed' ? strings.retry : strings.loadEarlier }}
      </button>
    }
  `,
  styles: `
    :host {
      justify-content: center;
      min-height: 36px;
    }
  `,
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'sortie-note', role: 'status' },
})
export class Earlier {
  readonly agent = input.required<Agent>();

  protected readonly strings = inject(CHAT_STRINGS);
}
