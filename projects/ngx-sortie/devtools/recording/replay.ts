import type { Provider } from '@angular/core';
import { provideTransport, type AgentEvent, type AgentOptions, type Connection } from 'ngx-sortie';
import {
  concat,
  concatMap,
  EMPTY,
  from,
  NEVER,
  of,
  throwError,
  timer,
  type Observable,
} from 'rxjs';
import type { RecordedEvent, Recording } from './recording';

/** How a recording is replayed. */
export interface ReplayOptions extends Pick<AgentOptions, 'definition'> {
  /** 1 keeps the recorded pace, and 2 is twice as fast. By default it is all there at once. */
  readonly speed?: number;
}

function eventsOf({ event, times = [] }: RecordedEvent): AgentEvent[] {
  if (event.type === 'warning') return [];
  return [
    event.type === 'run-end' ? { ...event, continues: true } : event,
    ...times.map((each): AgentEvent => ({ ...each, type: 'subagent' })),
  ];
}

function play({ events }: Recording, speed: number): Observable<AgentEvent> {
  const entries = from(events).pipe(
    concatMap((entry, index) => {
      const pause = (entry.at - (events[index - 1] ?? entry).at) / speed;
      const due: Observable<unknown> = pause > 0 ? timer(pause) : of(null);
      return due.pipe(concatMap(() => eventsOf(entry)));
    }),
  );
  // Ending the stream would stop the work that was still running when the recording was saved.
  return events.length > 0 ? concat(entries, NEVER) : EMPTY;
}

/** Provides an agent that shows a recording, with no server. It cannot start a run. */
export function provideReplay(recording: Recording, options: ReplayOptions = {}): Provider[] {
  const { definition, speed = Infinity } = options;
  const connection: Connection = {
    restore: () => play(recording, speed),
    load: () => EMPTY,
    run: () => throwError(() => new Error('This is a replay, with no server to send to.')),
  };
  const transport = { connect: (): Connection => connection };
  return provideTransport({ transport, definition, threadId: 'replay', updateInterval: 0 });
}
