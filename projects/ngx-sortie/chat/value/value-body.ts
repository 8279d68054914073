import { ChangeDetectionStrategy, Component, computed, inject, input, signal } from '@angular/core';
import { Citations } from '../parts/citations';
import { ChatMedia } from '../parts/media';
import { toSources } from '../parts/sources';
import { CHAT_STRINGS } from '../strings/strings';
import { present } from './exact';
import { ChatValue } from './value';

const FOLDED_LENGTH = 600;
/** Each press shows this many times more, so that a megabyte is never laid out by accident. */
const GROWTH = 50;

/** What `<chat-value>` draws. */
@Component({
  selector: 'chat-value-body',
  imports: [ChatMedia, ChatValue, Citations],
  templateUrl: './value-body.html',
  styleUrl: './value-body.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class ValueBody {
  /** The value. JSON text is shown as the value that it holds. */
  readonly value = input.required<unknown>();

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly shown = computed(() => present(this.value()));
  protected readonly toSources = toSources;
  protected readonly foldedLength = FOLDED_LENGTH;
  protected readonly limit = signal(FOLDED_LENGTH);

  protected toggle(length: number): void {
    this.limit.update((limit) => (limit < length ? limit * GROWTH : FOLDED_LENGTH));
  }
}
