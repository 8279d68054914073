/** One chat's share of a named highlight, which marks text without changing the page's nodes. */
export class Marks {
  private ranges: readonly Range[] = [];

  constructor(
    private readonly name: string,
    private readonly priority: number,
  ) {}

  /** Marks these ranges in place of the last ones. Older browsers mark nothing. */
  set(ranges: readonly Range[]): void {
    if (typeof Highlight === 'undefined') return;
    const highlight = CSS.highlights.get(this.name) ?? new Highlight();
    highlight.priority = this.priority;
    for (const range of this.ranges) highlight.delete(range);
    for (const range of ranges) highlight.add(range);
    CSS.highlights.set(this.name, highlight);
    this.ranges = ranges;
  }
}
