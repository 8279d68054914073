import { ChangeDetectionStrategy, Component, inject, input } from '@angular/core';
import type { ConnectionStatus } from 'ngx-sortie';
import { CHAT_STRINGS } from '../strings/strings';
import { ChatIcon } from '../theme/icon';
import { StatusMark } from '../theme/status-mark';

/** A quiet line that says when the server cannot be reached. */
@Component({
  selector: 'chat-connection',
  imports: [ChatIcon, StatusMark],
  template: `
    @if (status() === 'offline') {
      <p class="sortie-note"><svg chatIcon="offline" />{{ strings.offline }}</p>
    } @else if (status() === 'reconnecting') {
      <p class="sortie-note"><chat-status-mark status="pending" />{{ strings.reconnecting }}</p>
    }
  `,
  styles: `
    :host {
      display: block;
    }
    p {
      justify-content: center;
      padding: 6px 12px 8px;
    }
  `,
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { 'aria-live': 'polite' },
})
export class ChatConnection {
  readonly status = input.required<ConnectionStatus>();

  protected readonly strings = inject(CHAT_STRINGS);
}
