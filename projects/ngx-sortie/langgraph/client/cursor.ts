import type { EventSourceMessage } from 'eventsource-parser';

/** The id that asks a server for a run's events from the first. */
export const FROM_START = '-1';

interface Group {
  readonly id: string;
  readonly events: EventSourceMessage[];
}

/**
 * Remembers how far a stream was read. Python gives one id to all events of a millisecond, so the
 * last id may cover events that never came. The cursor rejoins one id earlier and skips the repeats.
 */
export class Cursor {
  private previous: Group = { id: FROM_START, events: [] };
  private current = this.previous;
  private repeats = new Set<EventSourceMessage>();

  /** Whether any event has had an id. If none has, a rejoin repeats everything. */
  get hasPlace(): boolean {
    return this.current.id !== FROM_START || this.repeats.size > 0;
  }

  /** Steps back for a rejoin, and returns the id to ask from. */
  rewind(): string {
    this.repeats = new Set([...this.repeats, ...this.previous.events, ...this.current.events]);
    this.current = this.previous;
    return this.previous.id;
  }

  /** Records an event, and says whether it is new. */
  advance(event: EventSourceMessage): boolean {
    const { id } = event;
    if (!id) return true;
    const repeat = this.findRepeat(event);
    if (repeat) this.repeats.delete(repeat);
    if (id !== this.current.id) {
      this.previous = this.current;
      this.current = { id, events: [] };
    }
    this.current.events.push(repeat ?? event);
    return !repeat;
  }

  private findRepeat({ id, event, data }: EventSourceMessage): EventSourceMessage | undefined {
    for (const seen of this.repeats) {
      if (seen.id === id && seen.event === event && seen.data === data) return seen;
    }
    return undefined;
  }
}
