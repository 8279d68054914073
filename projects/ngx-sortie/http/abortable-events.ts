import type { AgentEvent } from 'ngx-sortie';
import { Observable } from 'rxjs';

/** Where a task's events go. */
export interface EventSink {
  /** Passes events on, in order. */
  emit(events: readonly AgentEvent[]): void;
  /** Aborted when nobody wants them any more. */
  readonly signal: AbortSignal;
}

/** Runs an async task for each subscriber, and aborts it when the subscriber leaves. */
export function abortableEvents(task: (sink: EventSink) => Promise<void>): Observable<AgentEvent> {
  return new Observable((subscriber) => {
    const controller = new AbortController();
    const emit = (events: readonly AgentEvent[]): void => {
      for (const event of events) subscriber.next(event);
    };
    task({ emit, signal: controller.signal }).then(
      () => subscriber.complete(),
      (error: unknown) => subscriber.error(error),
    );
    return () => controller.abort();
  });
}
