import { dequal } from 'dequal/lite';
import { isFromPython, type ThreadEvent } from './protocol';

/** How many events before the last one a rejoin asks Python for. */
const OVERLAP = 16;
/** For how many milliseconds after a join an event can come twice under two ids. */
const SEAM = 1000;

/**
 * How far a run was read. Python numbers events anew for each reader, and where a replay meets the
 * live stream, its dev server can leave some out or repeat them. So the count is only a place to
 * ask from, and ids, which start with a time, tell what is new.
 */
export class Place {
  /** Counted from the run's first event. */
  private offset = 0;
  private firstSeq = 0;
  private joinedAt = 0;
  private time = 0;
  /** The events that have that time, by id. */
  private readonly latest = new Map<string, ThreadEvent>();
  /** The ids of the events that Python adds as it sends, which have no time. */
  private readonly timeless = new Set<string>();

  /** Returns the `since` to ask with. Python stamps the run's first event as it sends it. */
  join(first: ThreadEvent): number {
    this.firstSeq = first.seq;
    this.joinedAt = first.params.timestamp;
    return first.seq + Math.max(0, this.offset - (isFromPython(first) ? OVERLAP : 0));
  }

  /** Records an event, and says whether it is new. */
  advance(event: ThreadEvent): boolean {
    const id = event.event_id ?? String(event.seq);
    const time = parseInt(id);
    this.offset = event.seq - this.firstSeq;
    if (Number.isNaN(time)) return !this.timeless.has(id) && !!this.timeless.add(id);
    if (time < this.time || this.latest.has(id)) return false;
    if (time > this.time) this.latest.clear();
    this.time = time;

    const isAtSeam = time >= this.joinedAt && time < this.joinedAt + SEAM;
    if (isAtSeam && [...this.latest.values()].some(({ params }) => dequal(params, event.params))) {
      return false;
    }
    this.latest.set(id, event);
    return true;
  }
}
