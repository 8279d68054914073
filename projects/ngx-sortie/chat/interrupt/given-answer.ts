import { ChangeDetectionStrategy, Component, computed, inject, input } from '@angular/core';
import type { Answer, Interrupt } from 'ngx-sortie';
import { CHAT_STRINGS } from '../strings/strings';
import { ChatIcon } from '../theme/icon';
import { isBlank } from '../value/present';
import { ArgumentList } from './argument-list';
import { labelOf } from './question';

/** An answer that the server does not have yet: what it is, and a way to take it back. */
@Component({
  selector: 'chat-given-answer',
  imports: [ArgumentList, ChatIcon],
  template: `
    @if (!isBlank(args())) {
      <chat-argument-list [args]="args()" />
    }
    <p>
      <b>{{ strings.answerGiven[answer().type] }}</b> {{ words() }}
    </p>
    <div class="sortie-buttons">
      <p class="sortie-note" role="status">
        <svg chatIcon="clock" />{{
          interrupt().canUndo() ? strings.answerHeld : strings.answerSent
        }}
      </p>
      @if (interrupt().canUndo()) {
        <button type="button" class="sortie-button aside" (click)="interrupt().undo()">
          {{ strings.undo }}
        </button>
      }
    </div>
  `,
  styleUrl: './form.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class GivenAnswer {
  readonly interrupt = input.required<Interrupt>();
  readonly answer = input.required<Answer>();

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly isBlank = isBlank;
  /** The arguments that the answer is about. */
  protected readonly args = computed(() => {
    const [interrupt, answer] = [this.interrupt(), this.answer()];
    if (answer.type === 'edit') return answer.args;
    return interrupt.kind === 'question' ? undefined : interrupt.args;
  });
  protected readonly words = computed(() => {
    const answer = this.answer();
    if (answer.type === 'value') {
      return isBlank(answer.value) ? '' : labelOf(answer.value, this.strings);
    }
    if (answer.type === 'reject') return answer.reason;
    return 'message' in answer ? answer.message : '';
  });
}
