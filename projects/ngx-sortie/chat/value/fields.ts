import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';
import { isRecord, isScalar } from './present';
import { ChatValue } from './value';

/** What is deeper or longer than this is shown as JSON, which folds. */
const MAX_DEPTH = 3;
const MOST_ENTRIES = 24;

/** A value as labelled fields and lists, nested as the value is. */
@Component({
  selector: 'chat-fields',
  imports: [ChatValue],
  template: `
    @if (entries().length === 0) {
      <chat-value [value]="value()" />
    } @else if (isRecord(value())) {
      <dl>
        @for (entry of entries(); track entry[0]) {
          <dt>{{ entry[0] }}</dt>
          <dd><chat-fields [value]="entry[1]" [depth]="depth() + 1" /></dd>
        }
      </dl>
    } @else {
      <ul>
        @for (entry of entries(); track entry[0]) {
          <li><chat-fields [value]="entry[1]" [depth]="depth() + 1" /></li>
        }
      </ul>
    }
  `,
  styleUrl: './fields.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class Fields {
  readonly value = input.required<unknown>();
  /** How many fields and lists it is inside. */
  readonly depth = input(0);

  protected readonly isRecord = isRecord;
  protected readonly entries = computed(() => {
    const value = this.value();
    const entries = isScalar(value) || this.depth() >= MAX_DEPTH ? [] : Object.entries(value ?? {});
    return entries.length > MOST_ENTRIES ? [] : entries;
  });
}
