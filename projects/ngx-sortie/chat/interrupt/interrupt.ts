import { ChangeDetectionStrategy, Component, computed, inject, input } from '@angular/core';
import type { Interrupt } from 'ngx-sortie';
import { CHAT_STRINGS } from '../strings/strings';
import { ChatIcon } from '../theme/icon';
import { ChatSurface } from '../theme/surface';
import { ApprovalForm } from './approval-form';
import { isAutomatic } from './is-automatic';
import { QuestionForm } from './question-form';

/** A form that answers any interrupt. */
@Component({
  selector: 'chat-interrupt',
  imports: [ApprovalForm, ChatIcon, QuestionForm],
  template: `
    <!-- Drawn anew for another interrupt, which must not get what was typed for this one. -->
    @for (asked of [interrupt()]; track asked.id) {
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
        } @else if (isBreakpoint()) {
          <button type="button" class="sortie-button sortie-primary" (click)="asked.answer(null)">
            {{ strings.continue }}
          </button>
        } @else {
          <chat-question-form [question]="asked" />
        }
      </div>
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
    if (this.isBreakpoint()) return this.strings.paused;
    return this.strings[this.interrupt().kind === 'approval' ? 'approvalNeeded' : 'answerNeeded'];
  });
}
