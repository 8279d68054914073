import { ChangeDetectionStrategy, Component, inject, input } from '@angular/core';
import type { AgentError } from 'ngx-sortie';
import { CHAT_STRINGS } from '../strings/strings';
import { ChatIcon } from '../theme/icon';

/** A failure, with any button that its content gives. */
@Component({
  selector: 'chat-error',
  imports: [ChatIcon],
  template:
    '<svg chatIcon="alert" /><span>{{ strings.errorMessage(error()) }}</span><ng-content />',
  styles: `
    :host {
      display: flex;
      gap: 10px;
      align-items: center;
      padding: 9px 12px;
      border: 1px solid color-mix(in srgb, var(--_danger) 25%, transparent);
      border-radius: var(--_radius);
      background: color-mix(in srgb, var(--_danger) 6%, transparent);
      color: var(--_danger);
      font-size: 0.875rem;
    }
    span {
      flex: 1;
      overflow-wrap: anywhere;
      unicode-bidi: plaintext;
    }
  `,
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class ChatError {
  readonly error = input.required<AgentError>();

  protected readonly strings = inject(CHAT_STRINGS);
}
