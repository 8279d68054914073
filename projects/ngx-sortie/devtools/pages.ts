import { computed, Directive, input, signal } from '@angular/core';

/** How many rows of one list are drawn at a time. */
const PAGE = 50;

/** Cuts a list into pages, since a recording may hold tens of thousands of rows. */
@Directive({ selector: '[sortiePages]', exportAs: 'sortiePages' })
export class Pages<T> {
  /** The whole list. */
  readonly sortiePages = input.required<readonly T[]>();

  private readonly chosen = signal(0);

  /** How many pages there are. */
  readonly count = computed(() => Math.max(1, Math.ceil(this.sortiePages().length / PAGE)));
  /** The index of the page that is drawn. */
  readonly index = computed(() => Math.min(this.chosen(), this.count() - 1));
  /** The index of its first row. */
  readonly start = computed(() => this.index() * PAGE);
  /** Its rows. */
  readonly rows = computed(() => this.sortiePages().slice(this.start(), this.start() + PAGE));

  /** Draws the page with this index, or the nearest there is. */
  goTo(index: number): void {
    this.chosen.set(Math.max(0, Math.min(index, this.count() - 1)));
  }
}
