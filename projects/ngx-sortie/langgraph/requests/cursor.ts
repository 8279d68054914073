import type { ServerSentEvent as Event } from 'ngx-sortie/http';

/** The id that asks a server for a run's events from the first. */
const FROM_START = '-1';

/** How long after a rejoin an event can still be an echo, in milliseconds, and of how many others. */
const ECHO_PERIOD = 2000;
const ECHO_RANGE = 256;

const isSame = (a: Event, b: Event): boolean =>
  a.id === b.id && a.event === b.event && a.data === b.data;

interface Group {
  readonly id: string;
  readonly events: Event[];
}

/**
 * Remembers how far a stream was read. Python gives one id to all events of a millisecond, so the
 * last id may cover events that never came. The cursor rejoins one id earlier and skips the repeats.
 */
export class Cursor {
  private previous: Group = { id: FROM_START, events: [] };
  private current = this.previous;
  private repeats = new Set<Event>();
  private rejoin: { readonly at: number; readonly events: Event[] } | undefined;

  /** Whether any event has had an id. If none has, a rejoin repeats everything. */
  get hasPlace(): boolean {
    return this.current.id !== FROM_START || this.repeats.size > 0;
  }

  /** Steps back for a rejoin, and returns the id to ask from. */
  rewind(): string {
    this.repeats = new Set([...this.repeats, ...this.previous.events, ...this.current.events]);
    this.current = this.previous;
    this.rejoin = { at: performance.now(), events: [] };
    return this.previous.id;
  }

  /** Records an event, and says whether it is new. */
  advance(event: Event): boolean {
    const { id } = event;
    if (!id) return true;
    const repeat = this.takeRepeat(event);
    if (this.isEcho(event) && !repeat) return false;
    if (id !== this.current.id) {
      this.previous = this.current;
      this.current = { id, events: [] };
    }
    this.current.events.push(repeat ?? event);
    return !repeat;
  }

  private takeRepeat(event: Event): Event | undefined {
    for (const seen of this.repeats) {
      if (isSame(seen, event) && this.repeats.delete(seen)) return seen;
    }
    return undefined;
  }

  /** Python sends what happens while it replays twice: at the end of the replay, and then live. */
  private isEcho(event: Event): boolean {
    if (!this.rejoin) return false;
    const { at, events } = this.rejoin;
    if (events.some((seen) => isSame(seen, event))) return true;
    if (events.push(event) > ECHO_RANGE) events.shift();
    if (performance.now() - at > ECHO_PERIOD) this.rejoin = undefined;
    return false;
  }
}
