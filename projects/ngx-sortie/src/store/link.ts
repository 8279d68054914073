import { untracked, type NgZone } from '@angular/core';
import { defer, of, Subscription, switchMap, type Observable } from 'rxjs';
import type { AgentError } from '../model/values';
import { toAgentError, TransportError } from '../transport/errors';
import type { AgentEvent } from '../transport/events';
import type { Connection } from '../transport/transport';
import { Pacer } from './pacer';

/** One stream of events and what reads it. */
export interface Feed {
  /** Unsubscribing cancels the feed, events not yet handed on included. Closed when it ends. */
  readonly subscription: Subscription;
  open(connection: Connection): Observable<AgentEvent>;
  /** A `TransportError` thrown here ends the feed with that error. */
  next(event: AgentEvent): void;
  end(error: AgentError | undefined): void;
}

/** Reads a connection's streams outside Angular's zone, and hands on their events at a set pace. */
export class Link {
  private readonly pacer: Pacer;
  private readonly feeds = new Subscription();
  private connection: Connection | Promise<Connection> | undefined;

  constructor(
    private readonly createConnection: () => Connection | Promise<Connection>,
    private readonly zone: NgZone,
    interval: number,
  ) {
    this.pacer = new Pacer(interval);
  }

  /** Connects on first use, and again if that failed. */
  connect(): Connection | Promise<Connection> {
    if (this.connection) return this.connection;
    const connection = this.zone.runOutsideAngular(this.createConnection);
    if ('then' in connection) connection.catch(() => (this.connection = undefined));
    return (this.connection = connection);
  }

  /** Resolves when the feed ends, however it does. */
  read(feed: Feed): Promise<void> {
    if (this.feeds.closed) return Promise.resolve();
    const { subscription } = feed;
    const done = new Promise<void>((resolve) => subscription.add(() => resolve()));
    const end = (error?: AgentError): void => {
      subscription.unsubscribe();
      feed.end(error);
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
    }).pipe(switchMap(feed.open));

    this.feeds.add(subscription);
    this.zone.runOutsideAngular(() =>
      subscription.add(
        events.subscribe({
          next: (event) => later(() => feed.next(event)),
          error: (error: unknown) => later(() => end(toAgentError(error))),
          complete: () => later(end),
        }),
      ),
    );
    return done;
  }

  /** Hands on what has arrived, so that a command acts on the latest state. */
  flush(): void {
    this.pacer.flush();
  }

  close(): void {
    this.feeds.unsubscribe();
    this.pacer.clear();
  }
}
