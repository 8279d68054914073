import type { AgentEvent } from 'ngx-sortie';
import { Observable } from 'rxjs';
import type { Translation } from '../translate/translation';
import { explain } from './api';

/** One subscriber's share of a connection. */
export interface Feed {
  /** Aborted when the subscriber leaves. */
  readonly signal: AbortSignal;
  /** Sends what has been translated so far, then these events. */
  send(...events: AgentEvent[]): void;
}

/** Runs a job for each subscriber. The job must call `send` before it awaits anything. */
export function feed(
  translation: Translation,
  job: (feed: Feed) => Promise<void>,
): Observable<AgentEvent> {
  return new Observable((subscriber) => {
    const controller = new AbortController();
    const send = (...events: AgentEvent[]): void => {
      if (subscriber.closed) return;
      for (const event of translation.take()) subscriber.next(event);
      for (const event of events) subscriber.next(event);
    };
    job({ signal: controller.signal, send }).then(
      () => {
        send();
        subscriber.complete();
      },
      (error: unknown) => {
        send();
        subscriber.error(explain(error));
      },
    );
    return () => controller.abort();
  });
}
