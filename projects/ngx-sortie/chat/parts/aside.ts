import { ChangeDetectionStrategy, Component, input, signal, type Signal } from '@angular/core';
import { Markdown } from 'ngx-sortie/markdown';
import { ChatIcon } from '../theme/icon';
import { StatusMark } from '../theme/status-mark';

/** Text that is folded until asked for, such as reasoning or a summary. */
@Component({
  selector: 'chat-aside',
  imports: [ChatIcon, Markdown, StatusMark],
  template: `
    <div>
      <button
        type="button"
        class="sortie-disclosure"
        [attr.aria-expanded]="isOpen()"
        (click)="isOpen.set(!isOpen())"
      >
        @if (streaming()) {
          <chat-status-mark status="pending" />
        }
        {{ label() }}<svg chatIcon="down" />
      </button>
    </div>
    @if (isOpen()) {
      <sortie-markdown [text]="text()()" [streaming]="streaming()" />
    }
  `,
  styleUrl: './aside.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class Aside {
  readonly label = input.required<string>();
  /** A signal, so that nothing reads it while it is folded. */
  readonly text = input.required<Signal<string>>();
  readonly streaming = input(false);

  protected readonly isOpen = signal(false);
}
