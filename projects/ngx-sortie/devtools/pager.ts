import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';
import { formatCount } from './format';
import type { Pages } from './pages';

/** A slider that chooses a page of a long list, and says which rows that page holds. */
@Component({
  selector: 'sortie-pager',
  template: `
    <input
      #slider
      type="range"
      [attr.aria-label]="label()"
      [attr.aria-valuetext]="position()"
      [max]="pages().count() - 1"
      [value]="pages().index()"
      (input)="pages().goTo(slider.valueAsNumber)"
    />
    <bdi dir="ltr">{{ position() }}</bdi>
  `,
  styles: `
    :host {
      display: flex;
      flex-wrap: wrap;
      gap: 0 0.5rem;
      align-items: center;
      margin-block: 0.25rem;
      color: var(--_muted);
      font-variant-numeric: tabular-nums;
    }
    input {
      width: min(12rem, 100%);
      height: 24px;
      margin: 0;
      accent-color: var(--_accent);
    }
  `,
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class Pager<T> {
  /** The list to move through. */
  readonly pages = input.required<Pages<T>>();
  /** What the list holds, for assistive technology. */
  readonly label = input.required<string>();

  protected readonly position = computed(() => {
    const pages = this.pages();
    const [first, last] = [pages.start() + 1, pages.start() + pages.rows().length];
    return `${formatCount(first)}–${formatCount(last)} / ${formatCount(pages.sortiePages().length)}`;
  });
}
