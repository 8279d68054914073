import {
  ChangeDetectionStrategy,
  Component,
  computed,
  forwardRef,
  inject,
  input,
  signal,
} from '@angular/core';
import type { Agent, Message, Part } from 'ngx-sortie';
import { ChatMessages } from '../messages/messages';
import { Aside } from '../parts/aside';
import { Earlier } from '../parts/earlier';
import { speakerOf } from '../parts/speakers';
import { CHAT_STRINGS } from '../strings/strings';
import { ChatIcon } from '../theme/icon';
import { MessageEditor } from './message-editor';
import { Parts } from './parts';
import { TurnActions } from './turn-actions';

/** One message of a transcript. */
@Component({
  selector: 'chat-message',
  imports: [Aside, ChatIcon, Earlier, MessageEditor, forwardRef(() => Parts), TurnActions],
  templateUrl: './message.html',
  styleUrl: './message.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: {
    role: 'article',
    tabindex: '-1',
    '[attr.aria-label]': 'strings[message().role]',
    '[attr.data-role]': 'message().role',
    '[attr.data-status]': 'message().status()',
  },
})
export class ChatMessage {
  readonly message = input.required<Message>();
  /** Its parts, less and plus any calls that fold into a strip with another message's. */
  readonly parts = input.required<readonly Part[]>();
  /** The agent that its actions go to. A subagent's messages have none. */
  readonly agent = input<Agent>();
  /** Whether its turn is still going on. */
  readonly isLive = input(false);
  readonly endsTurn = input(false);

  private readonly list = inject(ChatMessages);
  private readonly transcript = computed(() => this.agent() ?? this.list.transcript());

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly isEditing = signal(false);
  protected readonly speaker = computed(() => {
    const transcript = this.transcript();
    return transcript && speakerOf(this.message(), transcript);
  });
  /** Why the model's answer is not all that it could be. */
  protected readonly shortfall = computed(() => {
    switch (this.message().finishReason()) {
      case 'length':
        return this.strings.cutOff;
      case 'refusal':
        return this.strings.refused;
      case 'error':
        return this.strings.modelFailed;
      default:
        return this.isEmptyTurn() ? this.strings.noAnswer : undefined;
    }
  });

  /** Some clients lose a refusal altogether, and leave a reply with nothing in it. */
  private isEmptyTurn(): boolean {
    const message = this.message();
    if (message.role !== 'assistant' || message.parts().length > 0) return false;
    if (this.isLive() || !this.endsTurn()) return false;
    const messages = this.transcript()?.messages() ?? [];
    return messages[messages.lastIndexOf(message) - 1]?.role === 'user';
  }
}
