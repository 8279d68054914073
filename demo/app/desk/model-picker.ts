import { ChangeDetectionStrategy, Component, input, output } from '@angular/core';

/** Chooses among the models that the server offers. */
@Component({
  selector: 'desk-model-picker',
  template: `
    <label class="desk-heading">
      Model
      <select #field class="sortie-field" (change)="picked.emit(field.value)">
        @for (name of models(); track name) {
          <option [value]="name" [selected]="name === current()">{{ name }}</option>
        }
      </select>
    </label>
  `,
  styles: 'select { margin-top: 6px; font-weight: 400 }',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class ModelPicker {
  readonly models = input.required<readonly string[]>();
  readonly current = input.required<string>();
  readonly picked = output<string>();
}
