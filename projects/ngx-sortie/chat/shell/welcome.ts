import { ChangeDetectionStrategy, Component, computed, inject, input, output } from '@angular/core';
import { CHAT_STRINGS } from '../strings/strings';
import { ChatIcon } from '../theme/icon';

/** A message to start with. A `title` is shown above it. */
export type Suggestion = string | { readonly title: string; readonly message: string };

/** What an empty chat shows. */
@Component({
  selector: 'chat-welcome',
  imports: [ChatIcon],
  template: `
    <span class="mark"><svg chatIcon="sortie" /></span>
    <ng-content />
    @if (items().length) {
      <div role="group" [attr.aria-label]="strings.suggestions">
        @for (item of items(); track $index) {
          <button type="button" class="sortie-button" (click)="chosen.emit(item.message)">
            {{ item.title }}
            @if (item.message !== item.title) {
              <small>{{ item.message }}</small>
            }
          </button>
        }
      </div>
    }
  `,
  styleUrl: './welcome.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class Welcome {
  readonly suggestions = input.required<readonly Suggestion[]>();
  readonly chosen = output<string>();

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly items = computed(() =>
    this.suggestions().map((each) =>
      typeof each === 'string' ? { title: each, message: each } : each,
    ),
  );
}
