import { ChangeDetectionStrategy, Component, computed, inject, input } from '@angular/core';
import type { Interrupt } from 'ngx-sortie';
import { LazyOutlet, LazyView } from '../shell/lazy-view';
import { CHAT_STRINGS } from '../strings/strings';
import { dropDoubleClicks } from '../theme/double-clicks';
import { ChatSurface } from '../theme/surface';
import { isAutomatic } from './is-automatic';

/** The forms. */
export const INTERRUPT_BODY = new LazyView(
  async () => (await import('./interrupt-body')).InterruptBody,
);

/** A form that answers any interrupt. */
@Component({
  selector: 'chat-interrupt',
  imports: [LazyOutlet],
  template: `
    <p class="heading">
      <b>{{ heading() }}</b>
      <span class="sortie-truncate">{{ interrupt().name }}</span>
    </p>
    @if (!isAutomatic()) {
      <ng-container
        [chatLazy]="bodyView"
        [inputs]="{ interrupt: interrupt(), isBreakpoint: isBreakpoint() }"
      />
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
  protected readonly bodyView = INTERRUPT_BODY;
  protected readonly isAutomatic = computed(() => isAutomatic(this.interrupt()));
  protected readonly isBreakpoint = computed(
    () => this.interrupt().kind === 'question' && this.interrupt().name === 'breakpoint',
  );
  protected readonly heading = computed(() => {
    if (this.interrupt().isAnswered()) return this.strings.answered;
    if (this.isBreakpoint()) return this.strings.paused;
    return this.strings[this.interrupt().kind === 'approval' ? 'approvalNeeded' : 'answerNeeded'];
  });

  constructor() {
    dropDoubleClicks();
  }
}
