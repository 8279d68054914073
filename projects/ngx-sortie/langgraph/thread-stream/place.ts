/**
 * How far a run was read. Python numbers events anew for each reader, and its dev server leaves out
 * those that fall between a replay and the live stream. So the count is only a place to ask from,
 * and ids, which start with a time, tell what comes twice.
 */
export class Place {
  /** Counted from the run's first event. */
  offset = 0;

  private time = 0;
  /** The ids that have that time. */
  private readonly ids = new Set<string>();

  /** Records an event, and says whether it is new. */
  advance(offset: number, id = ''): boolean {
    if (offset > this.offset) this.offset = offset;
    const time = parseInt(id);
    if (Number.isNaN(time)) return true;
    if (time < this.time || this.ids.has(id)) return false;
    if (time > this.time) this.ids.clear();
    this.time = time;
    this.ids.add(id);
    return true;
  }
}
