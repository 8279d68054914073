import { ChangeDetectionStrategy, Component, inject, input } from '@angular/core';
import { CHAT_STRINGS } from '../strings/strings';
import { ChatIcon } from '../theme/icon';

/** The line that says which agent takes over. */
@Component({
  selector: 'chat-handoff',
  imports: [ChatIcon],
  template: `<svg chatIcon="send" /><span class="sortie-truncate">{{
      strings.handoff(to())
    }}</span>`,
  styles: `
    svg {
      rotate: 90deg;
    }
    svg:dir(rtl) {
      rotate: -90deg;
    }
    :host::after {
      content: '';
      flex: 1;
      margin-inline-start: 6px;
      border-top: 1px solid var(--_border);
    }
  `,
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'sortie-note' },
})
export class Handoff {
  readonly to = input.required<string>();

  protected readonly strings = inject(CHAT_STRINGS);
}
