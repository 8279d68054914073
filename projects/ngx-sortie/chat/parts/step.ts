import { ChangeDetectionStrategy, Component, computed, inject, input } from '@angular/core';
import type { Message, StepPart, WorkStatus } from 'ngx-sortie';
import { Markdown } from 'ngx-sortie/markdown';
import { CHAT_STRINGS } from '../strings/strings';
import { Fold, FoldChoices } from '../theme/fold';
import { ChatIcon } from '../theme/icon';
import { StatusMark } from '../theme/status-mark';
import { Fields } from '../value/fields';
import { readExactly } from '../value/exact';

const choices = new FoldChoices();

/** A node's own model call: a line with the node's name, which opens to what the model wrote. */
@Component({
  selector: 'chat-step',
  imports: [ChatIcon, Fields, Markdown, StatusMark],
  template: `
    <button
      type="button"
      class="sortie-disclosure line"
      [attr.aria-expanded]="fold.isOpen()"
      (click)="fold.toggle()"
    >
      <chat-status-mark [status]="status()" />
      <span class="sortie-truncate">{{ step().name }}</span>
      <span class="sortie-hidden">{{ strings[status()] }}</span>
      <svg chatIcon="down" />
    </button>
    @if (fold.isOpen()) {
      @let text = step().text;
      <div>
        @if (text === undefined) {
          <p class="sortie-note">{{ absence() }}</p>
        } @else if (value() === text) {
          <sortie-markdown [text]="text" />
        } @else {
          <chat-fields [value]="value()" />
        }
      </div>
    }
  `,
  styleUrl: '../tool-call/tool-line.css',
  styles: `
    div {
      margin-inline-start: 8px;
      padding-inline-start: 16px;
      border-inline-start: 1px solid var(--_border);
      font-size: 0.875rem;
    }
  `,
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { '[attr.data-name]': 'step().name', '[attr.data-status]': 'status()' },
})
export class Step {
  readonly step = input.required<StepPart>();
  readonly message = input.required<Message>();

  protected readonly strings = inject(CHAT_STRINGS);
  /** The choice is kept by message, since the part is replaced when its text arrives. */
  protected readonly fold = new Fold(choices, this.message, () => false);
  protected readonly value = computed(() => readExactly(this.step().text));
  protected readonly status = computed((): WorkStatus => {
    const status = this.message().status();
    if (status === 'streaming') return 'running';
    return status === 'stopped' ? 'stopped' : 'complete';
  });
  /** Why there is no text. */
  protected readonly absence = computed(() =>
    this.status() === 'complete' ? this.strings.stepNotKept : this.strings[this.status()],
  );
}
