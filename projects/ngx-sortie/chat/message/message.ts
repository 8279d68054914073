import {
  ChangeDetectionStrategy,
  Component,
  forwardRef,
  inject,
  input,
  signal,
} from '@angular/core';
import type { Agent, Message, Part } from 'ngx-sortie';
import { Aside } from '../parts/aside';
import { CHAT_STRINGS } from '../strings/strings';
import { ChatIcon } from '../theme/icon';
import { MessageEditor } from './message-editor';
import { Parts } from './parts';
import { TurnActions } from './turn-actions';

/** One message of a transcript. */
@Component({
  selector: 'chat-message',
  imports: [Aside, ChatIcon, MessageEditor, forwardRef(() => Parts), TurnActions],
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

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly isEditing = signal(false);
}
