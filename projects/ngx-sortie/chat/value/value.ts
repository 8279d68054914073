import { ChangeDetectionStrategy, Component, computed, inject, input, signal } from '@angular/core';
import { Citations } from '../parts/citations';
import { ChatMedia } from '../parts/media';
import { toSources } from '../parts/sources';
import { CHAT_STRINGS } from '../strings/strings';
import { ChatSurface } from '../theme/surface';
import { present } from './present';

const FOLDED_LENGTH = 600;
/** Each press shows this many times more, so that a megabyte is never laid out by accident. */
const GROWTH = 50;

/** Any value as what it is: text, fields, JSON, sources or images. Long text is folded. */
@Component({
  selector: 'chat-value',
  imports: [ChatMedia, Citations],
  templateUrl: './value.html',
  styleUrl: './value.css',
  hostDirectives: [ChatSurface],
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class ChatValue {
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
