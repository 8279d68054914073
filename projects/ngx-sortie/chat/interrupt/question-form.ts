import {
  ChangeDetectionStrategy,
  Component,
  computed,
  inject,
  input,
  linkedSignal,
  signal,
} from '@angular/core';
import { toAgentError, type BrowserToolCall, type Question } from 'ngx-sortie';
import { CHAT_STRINGS } from '../strings/strings';
import { isBlank } from '../value/present';
import { ChatValue } from '../value/value';
import { readField } from './fields';
import { readQuestion } from './question';

/** Shows an interrupt of any shape, and takes a choice, text or JSON as its answer. */
@Component({
  selector: 'chat-question-form',
  imports: [ChatValue],
  templateUrl: './question-form.html',
  styleUrl: './form.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class QuestionForm {
  readonly question = input.required<Question | BrowserToolCall>();

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly isBlank = isBlank;
  protected readonly asked = computed(() => readQuestion(this.question()));
  protected readonly isJson = linkedSignal(() => this.asked().wantsJson);
  protected readonly problem = signal('');

  protected labelOf(choice: unknown): string {
    if (typeof choice === 'boolean') return choice ? this.strings.yes : this.strings.no;
    return typeof choice === 'string' ? choice : JSON.stringify(choice);
  }

  protected submit(event: Event, text: string): void {
    event.preventDefault();
    const field = { label: this.strings.answer, text, isJson: this.isJson() };
    this.problem.set('');
    try {
      this.question().answer(readField(field, this.strings));
    } catch (error) {
      this.problem.set(toAgentError(error).message);
    }
  }
}
