import { computed, signal, type Signal } from '@angular/core';
import { isConnectionError, toAgentError } from '../transport/errors';
import type { EventReader } from './event-reader';
import { afterReconnecting, isBusy, type Input, type Phase } from './phase';

/** The waits between tries to reach the server, in milliseconds. The last is repeated. */
const DELAYS = [1000, 2000, 3000, 5000];

/** What recovery needs of its session. */
export interface RecoveryHost {
  readonly phase: Signal<Phase>;
  dispatch(input: Input): void;
  /** The server answers again. */
  reconnected(): void;
}

/** Keeps a thread in step with its server: catches up on changes, and outlasts a lost connection. */
export class Recovery {
  private readonly isUnreachable = signal(false);
  private timer: ReturnType<typeof setTimeout> | undefined;
  private checking: AbortController | undefined;
  private failures = 0;
  /** Something may have changed while a check could not be made. */
  private isCheckDue = false;
  /** Another tab has said that it changed the thread, and the thread has not been read since. */
  private isBehind = false;
  private isClosed = false;

  /** Whether the server cannot be reached, and is being tried again. */
  readonly isReconnecting: Signal<boolean> = computed(() => {
    const phase = this.host.phase();
    return phase.name === 'reconnecting' || this.isUnreachable();
  });

  constructor(
    private readonly reader: EventReader,
    private readonly host: RecoveryHost,
  ) {}

  /** Asks the server whether the thread has changed, now or as soon as nothing is under way. */
  catchUp(): void {
    this.isCheckDue = true;
    // A try that began while the network was away may hang, so it is not waited for.
    if (this.isUnreachable()) this.cancel();
    this.update();
  }

  /** Another tab has changed the thread. */
  noteChanged(): void {
    this.isBehind = true;
    this.catchUp();
  }

  /** The thread is about to be read, with every change so far. */
  noteReading(): void {
    this.isBehind = false;
  }

  /** Whether another tab or device has changed the thread. Rejects if the server does not answer. */
  async hasChanged(signal: AbortSignal): Promise<boolean> {
    return (await this.reader.hasChanged(signal)) || this.isBehind;
  }

  /** Starts trying to reach the server, because a request outside the run could not. */
  noteUnreachable(): void {
    this.isUnreachable.set(this.reader.canRecover);
    this.update();
  }

  /** Does what the current phase calls for. */
  update(): void {
    if (this.isClosed || this.checking || !this.reader.canRecover) return;
    const phase = this.host.phase();
    const isWaiting = afterReconnecting(phase) !== undefined;
    if (isWaiting) this.isUnreachable.set(true);
    else if (!this.isUnreachable() && !isBusy(phase)) this.failures = 0;

    if (this.isCheckDue && (isWaiting || !isBusy(phase))) void this.check();
    else if (this.isUnreachable()) this.timer ??= this.checkLater();
  }

  /** The server has just been heard from. */
  noteReachable(): void {
    if (!this.isUnreachable()) return;
    this.cancel();
    this.isUnreachable.set(false);
    this.host.reconnected();
  }

  close(): void {
    this.isClosed = true;
    this.cancel();
  }

  private checkLater(): ReturnType<typeof setTimeout> {
    const delay = DELAYS[Math.min(this.failures++, DELAYS.length - 1)];
    return this.reader.outsideZone(() => setTimeout(() => void this.check(), delay));
  }

  private async check(): Promise<void> {
    this.cancel();
    this.isCheckDue = false;
    const checking = (this.checking = new AbortController());
    const before = this.host.phase();
    const [hasChanged, error] = await this.hasChanged(checking.signal).then(
      (answer) => [answer] as const,
      (thrown: unknown) => [false, toAgentError(thrown)] as const,
    );
    if (this.checking !== checking) return;
    this.checking = undefined;
    if (error && isConnectionError(error)) return this.noteUnreachable();

    this.noteReachable();
    const phase = this.host.phase();
    if (afterReconnecting(phase)) {
      this.host.dispatch({ type: 'reachable' });
    } else if (phase !== before || isBusy(phase)) {
      // The answer may be about this page's own run.
      this.isCheckDue ||= hasChanged;
    } else if (error?.code === 'deleted') {
      this.host.dispatch({ type: 'failed', error, retry: { type: 'restore' } });
    } else if (hasChanged) {
      this.host.dispatch({ type: 'changed-elsewhere' });
    }
    this.update();
  }

  private cancel(): void {
    clearTimeout(this.timer);
    this.checking?.abort();
    this.timer = this.checking = undefined;
  }
}
