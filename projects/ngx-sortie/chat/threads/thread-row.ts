import {
  afterNextRender,
  ChangeDetectionStrategy,
  Component,
  computed,
  ElementRef,
  inject,
  Injector,
  input,
  LOCALE_ID,
  output,
  signal,
  viewChild,
} from '@angular/core';
import type { ThreadSummary } from 'ngx-sortie';
import { CHAT_STRINGS } from '../strings/strings';
import { IconButton } from '../theme/icon-button';
import type { ThreadList } from './thread-list';

type Mode = 'view' | 'rename' | 'delete';

/** One thread, which turns into a form to rename it or a question before it is deleted. */
@Component({
  selector: 'chat-thread-row',
  imports: [IconButton],
  templateUrl: './thread-row.html',
  styleUrl: './thread-row.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: {
    '[class.current]': 'current()',
    '(keydown.escape)': 'cancel($event)',
    '(focusout)': 'onFocusOut($event)',
  },
})
export class ThreadRow {
  readonly thread = input.required<ThreadSummary>();
  readonly list = input.required<ThreadList>();
  readonly current = input(false);
  readonly opened = output();
  readonly deleteConfirmed = output();

  private readonly element = inject<ElementRef<HTMLElement>>(ElementRef).nativeElement;
  private readonly injector = inject(Injector);
  private readonly locale = inject(LOCALE_ID);
  private readonly focusTarget = viewChild.required<ElementRef<HTMLElement>>('focusTarget');

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly mode = signal<Mode>('view');
  protected readonly title = computed(() => this.thread().title || this.strings.untitledThread);
  protected readonly updated = computed(() => {
    const date = new Date(this.thread().updatedAt);
    const isToday = date.toDateString() === new Date().toDateString();
    return date.toLocaleString(
      this.locale,
      isToday ? { timeStyle: 'short' } : { dateStyle: 'medium' },
    );
  });

  focus(): void {
    this.focusTarget().nativeElement.focus();
  }

  protected show(mode: Mode): void {
    this.mode.set(mode);
    afterNextRender(() => this.focus(), { injector: this.injector });
  }

  protected cancel(event: Event): void {
    if (this.mode() === 'view') return;
    // Escape leaves the form, and not also the drawer that the list may be in.
    event.preventDefault();
    event.stopPropagation();
    this.show('view');
  }

  /** A question that the user has walked away from should not wait there for a stray click. */
  protected onFocusOut({ relatedTarget }: FocusEvent): void {
    const hasLeft = relatedTarget instanceof Node && !this.element.contains(relatedTarget);
    if (hasLeft && this.mode() === 'delete') this.mode.set('view');
  }

  protected async rename(text: string): Promise<void> {
    const { id, title } = this.thread();
    const wanted = text.trim() || title;
    // After a failure the form stays, with what was typed.
    if (wanted === title || (await this.list().rename(id, wanted))) this.show('view');
  }

  protected confirmDelete(): void {
    this.mode.set('view');
    this.deleteConfirmed.emit();
  }
}
