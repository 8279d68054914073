import { EMPTY, Subscription, type Observable } from 'rxjs';
import type { SubagentNode } from '../state/subagent-node';
import type { AgentEvent } from '../transport/events';
import type { Connection } from '../transport/transport';
import type { EventReader } from './event-reader';

/** Fetches the transcripts of restored subagents, and follows background ones. */
export class SubagentLoader {
  private readonly loads = new Map<
    SubagentNode,
    { subscription: Subscription; done: Promise<void> }
  >();

  constructor(
    private readonly reader: EventReader,
    private readonly emit: (event: AgentEvent) => void,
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

  cancel(subagent: SubagentNode): void {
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
      next: this.emit,
      end: (error) => {
        this.loads.delete(subagent);
        if (error?.code === 'unavailable') isAvailable = false;
        subagent.loadState.set(!isAvailable ? 'unavailable' : error ? 'failed' : 'loaded');

        const isLost = isAvailable && subagent.isBackground && subagent.ownStatus() === 'running';
        if (isLost && error) {
          this.emit({ type: 'subagent', id: subagent.id, status: 'error', error });
        }
        subagent.settleInside();
      },
    });
    if (!subscription.closed) this.loads.set(subagent, { subscription, done });
    return done;
  }
}
