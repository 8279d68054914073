import { setTimeout as sleep } from 'node:timers/promises';
import { markersIn } from './prose.js';
import type { TimedEvent } from './script.js';

/** The time, on the clock that pages share. */
export const now = (): number => performance.timeOrigin + performance.now();

export interface Listener {
  /** The index of the last event that it already has. */
  readonly after?: number;
  readonly modes?: readonly string[];
  readonly subgraphs?: boolean;
  readonly signal: AbortSignal;
  write(text: string): void;
}

/** A run that goes at its own pace, however slowly a page reads it. */
export class Playback {
  private readonly events: readonly TimedEvent[];
  private readonly start = now();

  constructor(events: readonly TimedEvent[]) {
    this.events = events.toSorted((a, b) => a.at - b.at);
  }

  get endsAt(): number {
    return this.start + this.events.at(-1)!.at;
  }

  /** By marker, when its token was due. */
  get markerTimes(): Map<number, number> {
    return new Map(
      this.events.flatMap(({ at, text = '' }) =>
        markersIn(text).map((each) => [each, this.start + at] as const),
      ),
    );
  }

  /** Sends each event that the listener asked for, as it falls due. */
  async send({ after = -1, modes, subgraphs = true, signal, write }: Listener): Promise<void> {
    for (let index = after + 1; index < this.events.length && !signal.aborted; index++) {
      const { at, name, data } = this.events[index]!;
      const [mode = '', child] = name?.split('|') ?? [];
      const isAsked = modes?.includes(mode === 'messages' ? 'messages-tuple' : mode) ?? true;
      if ((child && !subgraphs) || !(isAsked || mode === 'metadata' || mode === 'end')) continue;

      const wait = this.start + at - now();
      if (wait > 0) await sleep(wait);
      const id = name && name !== 'end' ? `id: ${index}\n` : '';
      write(`${name ? `event: ${name}\n` : ''}data: ${JSON.stringify(data)}\n${id}\n`);
    }
  }
}
