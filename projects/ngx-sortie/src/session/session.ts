import { computed, signal, type Signal } from '@angular/core';
import { EMPTY, Subscription, type Observable } from 'rxjs';
import type { AgentOptions } from '../model/agent';
import type { AgentError } from '../model/values';
import type { ThreadNode } from '../state/thread-node';
import type { BrowserStore } from '../storage/browser-store';
import { isConnectionError, toAgentError, TransportError } from '../transport/errors';
import type { AgentEvent, RunEndEvent } from '../transport/events';
import type { Connection, RunRequest } from '../transport/transport';
import { BrowserTools } from './browser-tools';
import type { EventReader } from './event-reader';
import { OtherTabs } from './other-tabs';
import { Outbox } from './outbox';
import { IDLE, isBusy, isReadingThread, transition } from './phase';
import type { Effect, Input, Phase } from './phase';
import { Recovery } from './recovery';
import { Scheduler } from './scheduler';
import { Sender } from './sender';
import { Stops } from './stops';
import type { Seen } from './stored';
import { SubagentLoader } from './subagent-loader';
import { ThreadDrafts } from './thread-drafts';
import type { ThreadRecords } from './thread-records';

/** How often in a row a request may be put off because the thread changed, before it fails. */
const MAX_POSTPONEMENTS = 3;

/** What a session works with. */
export interface SessionContext {
  readonly records: ThreadRecords;
  readonly reader: EventReader;
  readonly store: BrowserStore | undefined;
  readonly options: AgentOptions;
  /** Whether the browser has a network. */
  readonly isOnline: Signal<boolean>;
  /** What keeps the things that were seen, once it has loaded. */
  seen(): Seen | undefined;
  /** An event was applied. */
  announce(event: AgentEvent): void;
  /** Something failed that the user can do nothing about. */
  report(error: unknown): void;
  /** A run or a restore has ended. */
  ended(): void;
  /** The effects of an input have been carried out. */
  settled(): void;
}

/** Runs the open thread: turns events into inputs, and carries out the effects. */
export class Session {
  readonly phase: Signal<Phase> = computed(() => this.currentPhase());
  readonly outbox: Outbox;
  readonly drafts: ThreadDrafts;
  readonly tools: BrowserTools;
  readonly sender: Sender;
  readonly scheduler: Scheduler;
  readonly recovery: Recovery;
  readonly loader: SubagentLoader;
  readonly stops: Stops;

  private readonly currentPhase = signal(IDLE);
  private readonly tabs: OtherTabs;
  /** The run or the restore that is being read. */
  private reading = Subscription.EMPTY;
  private postponements = 0;

  constructor(
    readonly thread: ThreadNode,
    private readonly context: SessionContext,
  ) {
    const { records, reader, store, options } = context;
    this.outbox = new Outbox(records);
    this.drafts = new ThreadDrafts(records);
    this.recovery = new Recovery(reader, this);
    this.tabs = new OtherTabs(store, thread.id, reader, this.recovery);
    this.tools = new BrowserTools(options.browserTools ?? [], this.tabs);
    this.sender = new Sender(this.outbox, thread, this.tools.declarations, (e) => this.apply(e));
    this.scheduler = new Scheduler(this);
    this.stops = new Stops(records, reader, this);
    this.loader = new SubagentLoader(reader, {
      receive: (event) => this.receive(event),
      loaded: (card) => context.seen()?.showStopped(card, card.id),
      lost: () => this.recovery.noteUnreachable(),
    });
  }

  /** Ends every request and timer. The outbox keeps what was not sent. */
  close(): void {
    this.tabs.close();
    this.context.reader.close();
    this.recovery.close();
    this.tools.run([]);
    if (!isBusy(this.phase()) && this.phase().name !== 'suspended') this.outbox.holdQueued();
  }

  dispatch(input: Input): void {
    const before = this.phase();
    const { phase, effects } = transition(before, input);
    this.currentPhase.set(phase);
    for (const effect of effects) this.carryOut(effect, before);
    this.recovery.update();
    this.runTools();
    this.context.settled();
  }

  /** Takes up again what could not reach the server. */
  reconnected(): void {
    this.stops.repeatForSubagents();
    this.loader.followLost();
    this.runTools();
  }

  /** Applies an event from the transport, and acts on it. */
  receive(event: AgentEvent): void {
    const isRejoining = isReadingThread(this.phase());
    if (event.type === 'thread') this.context.records.moveTo(event.threadId);
    if (event.type === 'run-start') this.dispatch({ type: 'started' });
    this.apply(event);
    switch (event.type) {
      case 'run-start':
        this.recovery.noteReachable();
        return isRejoining ? this.repeatStop() : undefined;
      case 'connection':
        return this.dispatch(event);
      case 'stale':
        return this.dispatch({ type: 'changed-elsewhere' });
      case 'interrupts':
        return this.dispatch({ type: 'interrupts', isWaiting: this.thread.pending.holdsUpRun });
      case 'subagent': {
        const card = this.thread.subagent(event.id);
        if (card && event.status) this.context.seen()?.updateCard(card);
        if (card?.isBackground && event.status === 'running') this.loader.follow(card);
      }
    }
  }

  /** An event that makes no sense is skipped, so that it does not cost the rest of the run. */
  apply(event: AgentEvent): void {
    try {
      this.thread.apply(event);
    } catch (cause) {
      if (cause instanceof TransportError) throw cause;
      const message = `Skipped a ${event.type} event: ${toAgentError(cause).message}.`;
      this.context.announce({ type: 'warning', message });
      return this.context.report(new Error(message, { cause }));
    }
    this.context.announce(event);
  }

  private carryOut(effect: Effect, before: Phase): void {
    const seen = this.context.seen();
    switch (effect.type) {
      case 'restore': {
        const { branch } = effect;
        // The stored choice is read late, because it may still be loading.
        const chosen = (): string | undefined => this.context.seen()?.branch;
        if (branch) seen?.chooseBranch(branch);
        this.recovery.noteReading();
        return this.read(
          (to) => (branch ? to.switchBranch?.(branch) : to.restore?.(chosen())) ?? EMPTY,
        );
      }
      case 'send':
        this.scheduler.clearNotice();
        this.sender.begin(effect.request);
        return this.read((to) => this.start(to, effect.request));
      case 'settle-request':
        this.postponements = effect.outcome === 'postponed' ? this.postponements + 1 : 0;
        this.sender.settle(effect.request, effect.outcome, effect.error);
        if (effect.outcome !== 'accepted') return;
        seen?.chooseBranch(undefined);
        this.stops.forgetRun();
        return this.tabs.announceChange();
      case 'end-run':
        this.apply(effect.end);
        this.sender.endRun(effect.end.stopped ?? false);
        if (before.name !== 'restoring') seen?.noteRun(effect.end.stopped ?? false);
        return this.context.ended();
      case 'cancel':
        this.reading.unsubscribe();
        return void this.stops.stopRun(before).then(() => {
          this.tabs.announceChange();
          // What was stopped may have been answered elsewhere already.
          if (before.name === 'suspended') this.recovery.catchUp();
        });
      case 'review-outbox':
        seen?.showStopped(this.thread);
        seen?.showTotal();
        this.stops.repeatForSubagents();
        return this.scheduler.review();
      case 'send-next':
        return this.scheduler.sendNext(effect.messages);
    }
  }

  private start(connection: Connection, request: RunRequest): Observable<AgentEvent> {
    return this.tabs.ifUnchanged(connection, () => {
      // Their cards are gone, so a failure to stop one has nowhere else to show.
      for (const id of this.sender.takeOrphans()) connection.stop?.(id).catch(this.context.report);
      return connection.run(request);
    });
  }

  private read(open: (to: Connection) => Observable<AgentEvent>): void {
    this.reading.unsubscribe();
    const subscription = (this.reading = new Subscription());
    this.context.reader.read(subscription, open, {
      next: (event) => {
        if (event.type !== 'run-end') return this.receive(event);
        if (!event.continues) subscription.unsubscribe();
        this.end(event);
      },
      end: (error) => (error ? this.fail(error) : this.end({ type: 'run-end' })),
    });
  }

  private end(end: RunEndEvent): void {
    const hasReadThread = isReadingThread(this.phase());
    // A transport may end a run that it never said it had started.
    if (this.phase().name === 'sending' && !end.error) this.dispatch({ type: 'started' });
    this.recovery.noteReachable();
    this.dispatch({ type: 'ended', end, isWaiting: this.thread.pending.holdsUpRun });
    if (hasReadThread) this.repeatStop();
  }

  private fail(error: AgentError): void {
    const mayPostpone = this.phase().name === 'sending' && this.postponements < MAX_POSTPONEMENTS;
    if (error.code === 'outdated' && mayPostpone) return this.dispatch({ type: 'outdated' });
    // A server that has never answered is more likely set up wrongly than lost, so that is shown.
    const isFirstContact = this.thread.id() === null && this.context.isOnline();
    const isLost = this.context.reader.canRecover && isConnectionError(error) && !isFirstContact;
    // With no transcript to show them in, messages that failed earlier wait in the queue.
    if (this.phase().name === 'restoring') this.sender.holdFailed();
    this.dispatch({ type: isLost ? 'lost' : 'broke', error });
  }

  /** Stops what the thread turns out to be doing, if a Stop for it never arrived. */
  private repeatStop(): void {
    if (!this.stops.takeLateStop()) return;
    this.dispatch({ type: 'stop' });
    this.scheduler.sendNext(true);
  }

  /** A thread that is being read may still list calls that another tab has answered. */
  private runTools(): void {
    this.tools.run(this.thread.interrupts(), !isBusy(this.phase()));
  }
}
