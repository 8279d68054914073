import { ChangeDetectionStrategy, Component, inject, input } from '@angular/core';
import { CHAT_STRINGS } from '../strings/strings';
import { Autofocus } from '../theme/autofocus';
import type { Field } from './fields';
import type { FormState } from './form-state';
import { labelOf } from './question';

let nextId = 0;

/** The controls of a form, each of the kind that its value calls for. */
@Component({
  selector: 'chat-form-fields',
  imports: [Autofocus],
  templateUrl: './form-fields.html',
  styleUrl: './form-fields.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class FormFields {
  readonly fields = input.required<readonly Field[]>();
  readonly state = input.required<FormState>();
  /** Whether the user has just asked for these fields. */
  readonly takesFocus = input(false);

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly id = `sortie-form-${nextId++}`;
  protected readonly labelOf = labelOf;

  protected textOf(choice: unknown): string {
    return JSON.stringify(choice, null, 2);
  }
}
