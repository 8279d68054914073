import { ChangeDetectionStrategy, Component, input, linkedSignal } from '@angular/core';
import { ChatIcon } from '../theme/icon';
import { Fields } from '../value/fields';

/** A block or a component that the app has no view for: its name, which opens to its data. */
@Component({
  selector: 'chat-data-part',
  imports: [ChatIcon, Fields],
  template: `
    <button
      type="button"
      class="sortie-disclosure line"
      [attr.aria-expanded]="isOpen()"
      (click)="isOpen.set(!isOpen())"
    >
      <svg chatIcon="file" /><code class="sortie-truncate">{{ name() }}</code>
      <svg chatIcon="down" />
    </button>
    @if (isOpen()) {
      <chat-fields class="framed" [value]="value()" />
    }
  `,
  styleUrl: '../tool-call/tool-line.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { '[attr.data-name]': 'name()' },
})
export class DataPart {
  readonly name = input.required<string>();
  readonly value = input.required<unknown>();
  readonly startsOpen = input(false);

  protected readonly isOpen = linkedSignal(this.startsOpen);
}
