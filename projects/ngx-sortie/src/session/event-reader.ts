import { untracked, type NgZone } from '@angular/core';
import { defer, of, Subscription, switchMap, type Observable } from 'rxjs';
import type { AgentError } from '../model/values';
import { toAgentError, TransportError } from '../transport/errors';
import type { AgentEvent } from '../transport/events';
import type { Connection } from '../transport/transport';
import type { Pacer } from './pacer';

/** A check is given up after this many milliseconds, as a line can fall silent without closing. */
const CHECK_TIMEOUT = 15_000;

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
  private connected: Connection | undefined;

  constructor(
    private readonly createConnection: () => Connection | Promise<Connection>,
    private readonly zone: NgZone,
    private readonly pacer: Pacer,
  ) {}

  /** Whether the connection is there, and can catch up and recover. */
  get canRecover(): boolean {
    return this.connected?.hasChanged !== undefined;
  }

  /** Connects on first use, and again if that failed. */
  connect(): Connection | Promise<Connection> {
    if (this.connection) return this.connection;
    const connection = this.zone.runOutsideAngular(this.createConnection);
    if ('then' in connection) {
      connection.then(
        (connected) => (this.connected = connected),
        () => (this.connection = undefined),
      );
    } else this.connected = connection;
    return (this.connection = connection);
  }

  /** Asks the server whether the thread has changed. */
  hasChanged(signal: AbortSignal): Promise<boolean> {
    return this.outsideZone(async () => {
      const timeout = AbortSignal.timeout(CHECK_TIMEOUT);
      try {
        return (await this.connected?.hasChanged?.(AbortSignal.any([signal, timeout]))) ?? false;
      } catch (cause) {
        if (!timeout.aborted) throw cause;
        const message = 'The agent server did not answer in time.';
        throw new TransportError(message, 'network', undefined, { cause });
      }
    });
  }

  /** Runs something whose timers must not keep the app from being stable. */
  outsideZone<T>(job: () => T): T {
    return this.zone.runOutsideAngular(job);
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
