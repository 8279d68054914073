import { ChangeDetectionStrategy, Component, inject, input } from '@angular/core';
import type { Interrupt } from 'ngx-sortie';
import { CHAT_STRINGS } from '../strings/strings';
import { ApprovalForm } from './approval-form';
import { GivenAnswer } from './given-answer';
import { QuestionForm } from './question-form';

/** The form of an interrupt, or the answer that it was given. It is loaded lazily. */
@Component({
  selector: 'chat-interrupt-body',
  imports: [ApprovalForm, GivenAnswer, QuestionForm],
  template: `
    <!-- Drawn anew for another interrupt, which must not show this one's problems. -->
    @for (asked of [interrupt()]; track asked.id) {
      @if (asked.givenAnswer(); as answer) {
        <chat-given-answer [interrupt]="asked" [answer]="answer" />
      } @else if (asked.kind === 'approval') {
        <chat-approval-form [approval]="asked" />
      } @else if (isBreakpoint()) {
        <button type="button" class="sortie-button sortie-primary" (click)="asked.answer(null)">
          {{ strings.continue }}
        </button>
      } @else {
        <chat-question-form [question]="asked" />
      }
    }
  `,
  styles: ':host { display: block }',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class InterruptBody {
  readonly interrupt = input.required<Interrupt>();
  readonly isBreakpoint = input.required<boolean>();

  protected readonly strings = inject(CHAT_STRINGS);
}
