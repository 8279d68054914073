import { Clipboard } from '@angular/cdk/clipboard';
import {
  ChangeDetectionStrategy,
  Component,
  computed,
  inject,
  input,
  output,
  signal,
} from '@angular/core';
import type { Agent, Message } from 'ngx-sortie';
import { CHAT_STRINGS } from '../strings/strings';
import { IconButton } from '../theme/icon-button';
import { Turns } from './turns';

/** The buttons under a user's message or a finished answer. */
@Component({
  selector: 'chat-turn-actions',
  imports: [IconButton],
  templateUrl: './turn-actions.html',
  styleUrl: './turn-actions.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { '(pointerleave)': 'isCopied.set(false)', '(focusout)': 'isCopied.set(false)' },
})
export class TurnActions {
  readonly agent = input.required<Agent>();
  readonly message = input.required<Message>();
  readonly edit = output();

  private readonly clipboard = inject(Clipboard);

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly turns = inject(Turns, { optional: true });
  protected readonly isCopied = signal(false);
  protected readonly isLast = computed(() => this.agent().messages().at(-1) === this.message());

  protected copy(): void {
    this.isCopied.set(this.clipboard.copy(this.message().text()));
  }
}
