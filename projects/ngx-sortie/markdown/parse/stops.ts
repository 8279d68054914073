/** Places in a source, found once, so that a lexer moving through it never searches ahead. */
export class Stops {
  /** How much of the source remains at each place. The nearest place comes last. */
  private readonly remainders: number[];

  constructor(source: string, offsets: readonly number[]) {
    this.remainders = offsets.map((offset) => source.length - offset).reverse();
  }

  /** The offset of the first place after the start of `rest`, or its length if there is none. */
  next(rest: string): number {
    while ((this.remainders.at(-1) ?? -1) >= rest.length) this.remainders.pop();
    return rest.length - (this.remainders.at(-1) ?? 0);
  }

  /** The start of `rest`, up to the next place. */
  cut(rest: string): string {
    return rest.slice(0, this.next(rest));
  }
}
