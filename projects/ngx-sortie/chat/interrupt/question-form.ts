import { ChangeDetectionStrategy, Component, computed, inject, input } from '@angular/core';
import type { BrowserToolCall, Question } from 'ngx-sortie';
import { CHAT_STRINGS } from '../strings/strings';
import { isBlank } from '../value/present';
import { ChatValue } from '../value/value';
import { toFields, toJsonField, type Field } from './fields';
import { FormFields } from './form-fields';
import { FormState } from './form-state';
import { labelOf, readQuestion } from './question';

/** Shows an interrupt of any shape. Its answer is a choice, the fields of its schema, or free text. */
@Component({
  selector: 'chat-question-form',
  imports: [ChatValue, FormFields],
  templateUrl: './question-form.html',
  styleUrl: './form.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class QuestionForm {
  readonly question = input.required<Question | BrowserToolCall>();

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly isBlank = isBlank;
  protected readonly labelOf = labelOf;
  protected readonly state = new FormState(this.question, this.strings);
  protected readonly asked = computed(() => readQuestion(this.question()));
  protected readonly isJson = computed(() => this.state.draft().isJson ?? false);
  protected readonly fields = computed((): Field[] => {
    const { schema } = this.asked();
    if (schema) return toFields(undefined, schema, this.strings.answer);
    const field = toJsonField(undefined, this.strings.answer);
    return [this.isJson() ? field : { ...field, kind: 'text' }];
  });

  protected submit(event: Event): void {
    event.preventDefault();
    this.state.submit(undefined, this.fields(), (value) => this.question().answer(value));
  }
}
