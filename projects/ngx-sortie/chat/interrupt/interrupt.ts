import { ChangeDetectionStrategy, Component, computed, inject, input } from '@angular/core';
import type { Interrupt } from 'ngx-sortie';
import { CHAT_STRINGS } from '../strings/strings';
import { dropDoubleClicks } from '../theme/double-clicks';
import { ChatSurface } from '../theme/surface';
import { ApprovalForm } from './approval-form';
import { GivenAnswer } from './given-answer';
import { isAutomatic } from './is-automatic';
import { QuestionForm } from './question-form';

/** A form that answers any interrupt. */
@Component({
  selector: 'chat-interrupt',
  imports: [ApprovalForm, GivenAnswer, QuestionForm],
  template: `
    <!-- Drawn anew for another interrupt, which must not show this one's problems. -->
    @for (asked of [interrupt()]; track asked.id) {
      <p class="heading">
        <b>{{ heading() }}</b>
        <span class="sortie-truncate">{{ asked.name }}</span>
      </p>
      @if (asked.givenAnswer(); as answer) {
        <chat-given-answer [interrupt]="asked" [answer]="answer" />
      } @else if (asked.kind === 'approval') {
        <chat-approval-form [approval]="asked" />
      } @else if (isBreakpoint()) {
        <button type="button" class="sortie-button sortie-primary" (click)="asked.answer(null)">
          {{ strings.continue }}
        </button>
      } @else if (!isAutomatic()) {
        <chat-question-form [question]="asked" />
      }
    }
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
    '[hidden]': 'isAutomatic()',
    '[class.answered]': 'interrupt().isAnswered()',
  },
})
export class ChatInterrupt {
  /** The approval, question or browser tool call to answer. */
  readonly interrupt = input.required<Interrupt>();

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly isAutomatic = computed(() => isAutomatic(this.interrupt()));
  protected readonly isBreakpoint = computed(
    () => this.interrupt().kind === 'question' && this.interrupt().name === 'breakpoint',
  );
  protected readonly heading = computed(() => {
    if (this.interrupt().isAnswered()) return this.strings.answered;
    if (this.isBreakpoint()) return this.strings.paused;
    return this.strings[this.interrupt().kind === 'approval' ? 'approvalNeeded' : 'answerNeeded'];
  });

  constructor() {
    dropDoubleClicks();
  }
}
