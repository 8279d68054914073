import { computed, linkedSignal, type Signal, type WritableSignal } from '@angular/core';

/** How many messages are drawn at first, and how many more at a time. */
export const PAGE = 12;
/** How many are kept while new ones arrive. */
const MOST = 60;

/** The indexes of the first message that is drawn and of the first after those that is not. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

/** `follow` keeps to the newest messages, `hold` to the ones that are drawn, and `grow` to both. */
export type WindowMode = 'follow' | 'hold' | 'grow';

interface Source<T> {
  readonly items: readonly T[];
  readonly mode: WindowMode;
}

/** The stretch of a long list that is drawn. */
export class MessageWindow<T> {
  readonly range: WritableSignal<Range>;
  readonly items = computed(() => this.all().slice(this.range().start, this.range().end));
  readonly hasEarlier = computed(() => this.range().start > 0);
  readonly hasLater = computed(() => this.range().end < this.all().length);

  constructor(
    private readonly all: Signal<readonly T[]>,
    mode: () => WindowMode,
  ) {
    this.range = linkedSignal<Source<T>, Range>({
      source: () => ({ items: all(), mode: mode() }),
      computation: (source, previous) => adjust(source, previous?.source.items, previous?.value),
      equal: (a, b) => a.start === b.start && a.end === b.end,
    });
  }

  /** Draws a page more at one end, and drops `dropped` messages from the other. */
  extend(side: 'earlier' | 'later', dropped = 0): void {
    this.range.update(({ start, end }) =>
      side === 'earlier'
        ? { start: Math.max(0, start - PAGE), end: end - dropped }
        : { start: start + dropped, end: Math.min(this.all().length, end + PAGE) },
    );
  }

  showFirst(): void {
    this.range.set({ start: 0, end: Math.min(PAGE, this.all().length) });
  }
}

function adjust<T>({ items, mode }: Source<T>, before?: readonly T[], range?: Range): Range {
  const count = items.length;
  const last = { start: Math.max(0, count - PAGE), end: count };
  if (!before || !range || before[0] !== items[0]) return last;

  const start = Math.min(range.start, last.start);
  const wasAtEnd = range.end >= before.length;
  switch (mode) {
    case 'grow':
      return { start, end: count };
    case 'follow':
      return wasAtEnd ? { start: Math.max(start, count - MOST), end: count } : last;
    case 'hold':
      return { start, end: Math.min(count, Math.max(range.end, wasAtEnd ? start + MOST : 0)) };
  }
}
