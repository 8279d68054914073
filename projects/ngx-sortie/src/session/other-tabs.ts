import type { Signal } from '@angular/core';
import { Observable, switchMap, tap, type Subscription } from 'rxjs';
import type { BrowserStore } from '../storage/browser-store';
import type { Release } from '../storage/locks';
import { isConnectionError, toAgentError, TransportError } from '../transport/errors';
import type { AgentEvent } from '../transport/events';
import type { Connection } from '../transport/transport';
import type { EventReader } from './event-reader';
import type { Recovery } from './recovery';

/** The topic on which a tab posts the id of a thread that it has changed at the server. */
export const THREAD_CHANGED = 'thread-changed';

/** How long to wait for a tab that is sending, in milliseconds. It may have been put to sleep. */
const SEND_WAIT = 5000;

/** Keeps one thread's session from acting on what another tab or device has changed. */
export class OtherTabs {
  private readonly listening: Subscription | undefined;

  constructor(
    private readonly store: BrowserStore | undefined,
    private readonly threadId: Signal<string | null>,
    private readonly reader: EventReader,
    private readonly recovery: Recovery,
  ) {
    this.listening = store?.listen(THREAD_CHANGED).subscribe((id) => {
      if (id === threadId()) recovery.noteChanged();
    });
  }

  announceChange(): void {
    if (this.threadId() !== null) this.store?.post(THREAD_CHANGED, this.threadId());
  }

  /**
   * Starts a run, unless the thread has changed elsewhere. Tabs take turns from that check until
   * the server has accepted the request, so that two cannot both answer one interrupt.
   */
  ifUnchanged(connection: Connection, run: () => Observable<AgentEvent>): Observable<AgentEvent> {
    if (this.threadId() === null || !connection.hasChanged) return run();
    let release: Release | undefined;
    const check = async (signal: AbortSignal): Promise<void> => {
      release = await this.lock('send', AbortSignal.timeout(SEND_WAIT));
      if (signal.aborted) return release?.();
      if (await this.recovery.hasChanged(signal)) {
        throw new TransportError('The conversation has changed elsewhere.', 'outdated');
      }
    };
    return new Observable<void>((subscriber) => {
      const controller = new AbortController();
      check(controller.signal).then(
        () => {
          subscriber.next();
          subscriber.complete();
        },
        (error: unknown) => subscriber.error(error),
      );
      return () => controller.abort();
    }).pipe(
      switchMap(run),
      tap({
        next: ({ type }) => type === 'run-start' && release?.(),
        finalize: () => release?.(),
      }),
    );
  }

  /** Waits until this tab alone may run a browser tool. Gives `undefined` if it may not, for now. */
  async claimCall(id: string, signal: AbortSignal): Promise<Release | undefined> {
    const release = this.store ? await this.lock(`call/${id}`, signal) : (): void => undefined;
    if (!release || !this.reader.canRecover) return release;
    // The tab that held the lock may have answered the call.
    const hasChanged = await this.recovery
      .hasChanged(signal)
      .catch((error: unknown) => isConnectionError(toAgentError(error)));
    if (!hasChanged) return release;
    release();
    this.recovery.catchUp();
    return undefined;
  }

  close(): void {
    this.listening?.unsubscribe();
  }

  private async lock(name: string, signal: AbortSignal): Promise<Release | undefined> {
    return this.store?.lock(`${this.threadId()}/${name}`, { signal });
  }
}
