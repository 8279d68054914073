import { ChangeDetectionStrategy, Component, computed, inject, input } from '@angular/core';
import type { Interrupt } from 'ngx-sortie';
import { CHAT_STRINGS } from '../strings/strings';
import { ChatIcon } from '../theme/icon';
import { ChatSurface } from '../theme/surface';
import { ApprovalForm } from './approval-form';
import { QuestionForm } from './question-form';

/** A form that answers any interrupt. */
@Component({
  selector: 'chat-interrupt',
  imports: [ApprovalForm, ChatIcon, QuestionForm],
  template: `
    @let asked = interrupt();
    <p class="heading">
      <b>{{ heading() }}</b>
      <span class="sortie-truncate">{{ asked.name }}</span>
    </p>
    @if (asked.isAnswered()) {
      <p class="sortie-note" role="status"><svg chatIcon="check" />{{ strings.answerHeld }}</p>
    }
    <!-- Hidden and not removed, so that what was typed is still there if the server refuses it. -->
    <div [hidden]="asked.isAnswered()">
      @if (asked.kind === 'approval') {
        <chat-approval-form [approval]="asked" />
      } @else {
        <chat-question-form [question]="asked" />
      }
    </div>
  `,
  styleUrl: './interrupt.css',
  hostDirectives: [ChatSurface],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: {
    role: 'group',
    tabindex: '-1',
    '[attr.aria-label]': 'heading() + " " + interrupt().name',
    '[attr.data-kind]': 'interrupt().kind',
    '[attr.data-name]': 'interrupt().name',
    // The page's own tools answer at once, and must not flash a form.
    '[hidden]': 'interrupt().kind === "tool" && interrupt().isAnswered()',
    '[class.answered]': 'interrupt().isAnswered()',
  },
})
export class ChatInterrupt {
  /** The approval, question or browser tool call to answer. */
  readonly interrupt = input.required<Interrupt>();

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly heading = computed(
    () => this.strings[this.interrupt().kind === 'approval' ? 'approvalNeeded' : 'answerNeeded'],
  );
}
