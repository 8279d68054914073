import { untracked, type NgZone } from '@angular/core';
import { defer, of, Subscription, switchMap, type Observable } from 'rxjs';
import type { AgentError } from '../model/values';
import { toAgentError, TransportError } from '../transport/errors';
import type { AgentEvent } from '../transport/events';
import type { Connection } from '../transport/transport';
import type { Pacer } from './pacer';

/** What takes the events of one stream. */
export interface EventObserver {
  /** A `TransportError` thrown here ends the stream with that error. */
  next(event: AgentEvent): void;
  end(error: AgentError | undefined): void;
}

/** Reads a connection's streams outside Angular's zone, and hands on their events at a set pace. */
export class EventReader {
  private readonly streams = new Subscription();
  private connection: Connection | Promise<Connection> | undefined;

  constructor(
    private readonly createConnection: () => Connection | Promise<Connection>,
    private readonly zone: NgZone,
    private readonly pacer: Pacer,
  ) {}

  /** Connects on first use, and again if that failed. */
  connect(): Connection | Promise<Connection> {
    if (this.connection) return this.connection;
    const connection = this.zone.runOutsideAngular(this.createConnection);
    if ('then' in connection) connection.catch(() => (this.connection = undefined));
    return (this.connection = connection);
  }

  /**
   * Reads one stream. `subscription` is closed when the stream ends. Closing it earlier cancels the
   * stream, and drops the events that were not handed on yet.
   */
  read(
    subscription: Subscription,
    open: (connection: Connection) => Observable<AgentEvent>,
    observer: EventObserver,
  ): void {
    this.streams.add(subscription);
    if (subscription.closed) return;
    const end = (error?: AgentError): void => {
      subscription.unsubscribe();
      observer.end(error);
    };
    const later = (job: () => void): void =>
      this.pacer.add(() => {
        try {
          if (!subscription.closed) untracked(job);
        } catch (error) {
          if (!(error instanceof TransportError)) throw error;
          end(toAgentError(error));
        }
      });
    const events = defer(() => {
      const connection = this.connect();
      return 'then' in connection ? connection : of(connection);
    }).pipe(switchMap(open));

    this.zone.runOutsideAngular(() =>
      subscription.add(
        events.subscribe({
          next: (event) => later(() => observer.next(event)),
          error: (error: unknown) => later(() => end(toAgentError(error))),
          complete: () => later(end),
        }),
      ),
    );
  }

  /** Hands on what has arrived, so that a command acts on the latest state. */
  flush(): void {
    this.pacer.flush();
  }

  close(): void {
    this.streams.unsubscribe();
    this.pacer.clear();
  }
}
