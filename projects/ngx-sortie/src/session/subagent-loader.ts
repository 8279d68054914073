import { EMPTY, Subscription, type Observable } from 'rxjs';
import type { SubagentNode } from '../state/subagent-node';
import { isConnectionError } from '../transport/errors';
import type { AgentEvent } from '../transport/events';
import type { Connection } from '../transport/transport';
import type { EventReader } from './event-reader';

/** What a loader tells its session. */
export interface LoaderListener {
  receive(event: AgentEvent): void;
  /** A subagent's transcript is here. */
  loaded(subagent: SubagentNode): void;
  /** The connection was lost while a background subagent was being followed. */
  lost(): void;
}

/** Fetches the transcripts of restored subagents, and follows background ones. */
export class SubagentLoader {
  private readonly loads = new Map<
    SubagentNode,
    { subscription: Subscription; done: Promise<void> }
  >();
  private readonly lost = new Set<SubagentNode>();

  constructor(
    private readonly reader: EventReader,
    private readonly listener: LoaderListener,
  ) {}

  load(subagent: SubagentNode): Promise<void> {
    const state = subagent.loadState();
    if (state === 'unloaded' || state === 'failed') {
      subagent.loadState.set('loading');
      return this.read(subagent);
    }
    return (state === 'loading' && this.loads.get(subagent)?.done) || Promise.resolve();
  }

  /** Follows a background subagent that has started, or has started again. */
  follow(subagent: SubagentNode): void {
    if (subagent.ownStatus() !== 'running') return;
    subagent.loadState.set('loaded');
    void this.read(subagent);
  }

  /** Follows again the background subagents that were lost with the connection. */
  followLost(): void {
    for (const subagent of [...this.lost]) this.follow(subagent);
  }

  cancel(subagent: SubagentNode): void {
    this.lost.delete(subagent);
    this.loads.get(subagent)?.subscription.unsubscribe();
    this.loads.delete(subagent);
  }

  private read(subagent: SubagentNode): Promise<void> {
    this.cancel(subagent);
    const subscription = new Subscription();
    let isAvailable = true;
    const done = new Promise<void>((resolve) => subscription.add(() => resolve()));
    const open = (connection: Connection): Observable<AgentEvent> => {
      isAvailable = connection.load !== undefined;
      return connection.load?.(subagent.id) ?? EMPTY;
    };
    this.reader.read(subscription, open, {
      // The thread's own run may be fine, so this stream's connection says nothing about it.
      next: (event) => event.type !== 'connection' && this.listener.receive(event),
      end: (error) => {
        this.loads.delete(subagent);
        if (error?.code === 'unavailable') isAvailable = false;
        const isLost = isAvailable && subagent.isBackground && subagent.ownStatus() === 'running';
        if (isLost && error && isConnectionError(error) && this.reader.canRecover) {
          this.lost.add(subagent);
          return this.listener.lost();
        }
        subagent.loadState.set(!isAvailable ? 'unavailable' : error ? 'failed' : 'loaded');
        if (isLost && error) {
          const status = error.code === 'run' ? 'error' : 'unknown';
          this.listener.receive({ type: 'subagent', id: subagent.id, status, error });
        }
        subagent.settleInside();
        if (!error) this.listener.loaded(subagent);
      },
    });
    if (!subscription.closed) this.loads.set(subagent, { subscription, done });
    return done;
  }
}
