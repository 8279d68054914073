import type { AgentEvent } from 'ngx-sortie';
import { Observable } from 'rxjs';

/** Where a command's events go, and the signal that says nobody wants them any more. */
export interface Sink {
  emit(events: readonly AgentEvent[]): void;
  readonly signal: AbortSignal;
}

/** Runs a task for each subscriber, and aborts it on unsubscribing. */
export function command(task: (sink: Sink) => Promise<void>): Observable<AgentEvent> {
  return new Observable((subscriber) => {
    const controller = new AbortController();
    const emit = (events: readonly AgentEvent[]): void =>
      events.forEach((event) => subscriber.next(event));
    task({ emit, signal: controller.signal }).then(
      () => subscriber.complete(),
      (error: unknown) => subscriber.error(error),
    );
    return () => controller.abort();
  });
}
