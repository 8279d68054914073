import { ChangeDetectionStrategy, Component, computed, inject, input } from '@angular/core';
import type { AgentError } from 'ngx-sortie';
import { ENGLISH } from '../strings/english';
import { CHAT_STRINGS } from '../strings/strings';
import { ChatIcon } from '../theme/icon';

/** A failure, with any button that its content gives. */
@Component({
  selector: 'chat-error',
  imports: [ChatIcon],
  template: `
    <svg chatIcon="alert" />
    <div>
      <span>{{ strings.errorMessage(error()) }}</span>
      @if (details(); as details) {
        <details>
          <summary>{{ strings.errorDetails }}</summary>
          {{ details }}
        </details>
      }
    </div>
    <ng-content />
  `,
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
    details {
      color: var(--_muted);
      font-size: 0.8125rem;
    }
    summary {
      width: fit-content;
      line-height: 24px;
      cursor: pointer;
    }
    div {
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
  /** The technical words. An app that words errors itself may mean to keep those from its users. */
  protected readonly details = computed(() => {
    const { errorMessage } = this.strings;
    const { message } = this.error();
    return errorMessage === ENGLISH.errorMessage && errorMessage(this.error()) !== message
      ? message
      : '';
  });
}
