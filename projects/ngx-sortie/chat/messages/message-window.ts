import { computed, linkedSignal, type Signal, type WritableSignal } from '@angular/core';

/** How many messages are drawn at first, and how many more at a time. */
export const PAGE = 12;
/** How many are kept while new ones arrive. */
const MOST = 60;
/** How many are drawn at most to keep a selection through a jump, or a mere caret at all. */
export const MOST_SELECTED = 200;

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

  private selected = (): Range | undefined => undefined;

  constructor(
    private readonly all: Signal<readonly T[]>,
    mode: () => WindowMode,
  ) {
    this.range = linkedSignal<Source<T>, Range>({
      source: () => ({ items: all(), mode: mode() }),
      computation: (source, previous) => {
        const next = adjust(source, previous?.source.items, previous?.value);
        const isSameList = previous && previous.source.items[0] === source.items[0];
        return isSameList ? this.withSelected(next, previous.value) : next;
      },
      equal: (a, b) => a.start === b.start && a.end === b.end,
    });
  }

  /** Keeps drawn the items that `selected` names, since removing them would undo the selection. */
  keepSelected(selected: () => Range | undefined): void {
    this.selected = selected;
  }

  /** Draws a page more at one end, and drops `dropped` messages from the other. */
  extend(side: 'earlier' | 'later', dropped = 0): void {
    const { start, end } = this.range();
    this.moveTo(
      side === 'earlier'
        ? { start: Math.max(0, start - PAGE), end: end - dropped }
        : { start: start + dropped, end: Math.min(this.all().length, end + PAGE) },
    );
  }

  /** Draws the page around an item, unless it is drawn. */
  show(index: number): void {
    const range = this.range();
    if (index >= range.start && index < range.end) return;
    const start = Math.max(0, index - PAGE / 2);
    this.moveTo({ start, end: Math.min(start + PAGE, this.all().length) });
  }

  /** Draws the first page. */
  showFirst(): void {
    this.moveTo({ start: 0, end: Math.min(PAGE, this.all().length) });
  }

  private moveTo(next: Range): void {
    this.range.update((range) => this.withSelected(next, range));
  }

  private withSelected(next: Range, drawn: Range): Range {
    if (next.start <= drawn.start && next.end >= drawn.end) return next;
    const selected = this.selected() ?? next;
    const start = Math.min(next.start, selected.start);
    const end = Math.min(Math.max(next.end, selected.end), this.all().length);
    const isJump = next.start > drawn.end || next.end < drawn.start;
    return isJump && end - start > MOST_SELECTED ? next : { start, end };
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
