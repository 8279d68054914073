import type { NgZone, Signal } from '@angular/core';
import { v4 as uuid } from 'uuid';
import type { AgentOptions, Submission } from '../model/agent';
import type { Message } from '../model/message';
import type { Answer } from '../model/values';
import type { SubagentNode } from '../state/subagent-node';
import { ThreadNode, type GivenAnswer, type ThreadHost } from '../state/thread-node';
import type { BrowserStore } from '../storage/browser-store';
import type { AgentEvent, InterruptData } from '../transport/events';
import type { Connection, RunRequest, Transport } from '../transport/transport';
import { EarlierLoader } from './earlier-loader';
import { EventReader } from './event-reader';
import type { MessageEntry } from './outbox';
import { Pacer } from './pacer';
import { isBusy, isReadingThread, requestOf, type Input } from './phase';
import { Queue } from './queue';
import { Session } from './session';
import type { Seen } from './stored';
import type { ThreadRecords } from './thread-records';

/** 25 updates a second read as smooth, at under half the cost of one every frame. */
const DEFAULT_UPDATE_INTERVAL = 40;

/** What every thread of one agent works with. */
export interface AgentContext {
  readonly transport: Transport;
  readonly options: AgentOptions;
  readonly zone: NgZone;
  /** Whether the browser has a network. */
  readonly isOnline: Signal<boolean>;
  /** An event was applied to this thread. */
  announce(event: AgentEvent, from: OpenThread): void;
  /** This thread's phase may have changed. */
  settled(thread: OpenThread): void;
  /** Something failed that the user can do nothing about. */
  report(error: unknown): void;
}

/** One thread while it is open. It takes the user's commands, and hands them to its session. */
export class OpenThread implements ThreadHost {
  readonly thread: ThreadNode;
  readonly session: Session;
  readonly queue: Queue;
  readonly earlier: EarlierLoader;

  private readonly reader: EventReader;
  private readonly whenEnded: (() => void)[] = [];
  private loading: Promise<void> | undefined;
  private seen: Seen | undefined;
  private isClosed = false;

  constructor(
    id: string | null,
    readonly records: ThreadRecords,
    private readonly store: BrowserStore | undefined,
    private readonly agent: AgentContext,
  ) {
    const { options, zone, isOnline, report } = agent;
    const pacer = new Pacer(options.updateInterval ?? DEFAULT_UPDATE_INTERVAL, report);
    const reader = (this.reader = new EventReader(() => this.connect(id), zone, pacer));
    this.thread = new ThreadNode(id, this, options.definition);
    this.session = new Session(this.thread, {
      ...{ records, reader, store, options, isOnline, report },
      seen: () => this.seen,
      announce: (event) => agent.announce(event, this),
      ended: () => this.resolveCommands(),
      settled: () => {
        if (!this.isBusy) this.queue.resolveSent();
        agent.settled(this);
      },
    });
    this.queue = new Queue(this.session.outbox, this.thread, (entry) => this.sendNow(entry));
    this.earlier = new EarlierLoader(this.thread, reader, (event) => this.session.apply(event));
  }

  /** Whether closing it now would keep a request from being sent, or from finding its thread. */
  get isStartingRun(): boolean {
    const isSending = this.session.phase().name === 'sending';
    return isSending && (this.thread.id() === null || this.reader.canRecover);
  }

  private get isBusy(): boolean {
    return isBusy(this.session.phase());
  }

  /** Reads the thread, if it exists, and takes up what was left unsent in it. */
  open(): void {
    const { store, session, reader } = this;
    if (store) this.loading = this.agent.zone.runOutsideAngular(() => this.loadStored(store));
    const connection = reader.connect();
    const isNew = this.thread.id() === null;
    const takeUp = (): void => {
      if (this.isClosed) return;
      session.sender.takeOver(reader.canRecover, requestOf(session.phase()));
      if (!isNew) return;
      session.scheduler.review();
      session.scheduler.sendNext(true);
    };
    if ('then' in connection) connection.then(takeUp, takeUp);
    else takeUp();
    if (!isNew) session.dispatch({ type: 'restore' });
  }

  close(): void {
    this.isClosed = true;
    this.session.close();
    this.queue.resolveAll();
    this.resolveCommands();
    this.records.release();
  }

  submit({ queue: waits, ...submission }: Submission): Promise<void> {
    const { outbox, sender } = this.session;
    const sendsNow = !this.isBusy && !(waits && this.thread.pending.holdsUpRun);
    // Messages that this one overtakes must not follow it by themselves.
    if (sendsNow) outbox.holdQueued();
    const entry = outbox.addMessage(submission, this.branchMark());
    const done = this.queue.whenDone(entry);
    if (sendsNow) this.send(sender.requestFor(entry));
    return done;
  }

  /** Takes back a message that failed. Gives what was submitted, unless it is no such message. */
  withdraw({ id }: Message): Submission | undefined {
    const { session } = this;
    const entry = session.outbox
      .messagesThatAre('unsent', 'refused')
      .find((each) => each.id === id);
    if (!entry) return undefined;
    const submission = this.queue.toSubmission(entry);
    session.sender.withdraw(entry);
    session.dispatch({ type: 'withdrawn', isWaiting: this.thread.pending.holdsUpRun });
    // An edit has taken the turns that it replaces off the page.
    if (entry.after === undefined) session.scheduler.review();
    else session.dispatch({ type: 'restore' });
    return submission;
  }

  resume(answers: Readonly<Record<string, Answer>>): Promise<void> {
    const { outbox, sender } = this.session;
    // An answer to an interrupt that is gone, such as a second click, is dropped.
    const answered = Object.entries(answers).flatMap(([id, answer]) => {
      const node = this.thread.pending.find(id);
      node?.assertAccepts(answer);
      return node ? { interrupt: node.data(), answer } : [];
    });
    for (const { interrupt, answer } of answered) outbox.addAnswer(interrupt, answer);
    const request = !this.isBusy && sender.requestForAnswers();
    return request ? this.command({ type: 'send', request }) : Promise.resolve();
  }

  retry(): Promise<void> {
    const rerun: RunRequest = { type: 'retry', id: uuid(), tools: this.session.tools.declarations };
    return this.command({ type: 'retry', rerun });
  }

  switchBranch(messageId: string): Promise<void> {
    this.session.sender.holdFailed();
    return this.command({ type: 'restore', branch: messageId });
  }

  stop(): void {
    this.reader.flush();
    if (this.session.phase().name !== 'restoring') this.session.outbox.holdQueued();
    this.stopRun();
  }

  stopSubagent(subagent: SubagentNode): void {
    const target = subagent.lineage.find((each) => each.stopsAlone);
    if (!target) return this.stop();
    this.reader.flush();
    this.session.loader.cancel(target);
    void this.session.stops.stopSubagent(target);
    this.session.outbox.keepAnswersTo(this.thread.pending.data);
    this.seen?.noteStopped(target, target.id);
  }

  answerTo(interrupt: InterruptData): GivenAnswer | undefined {
    const entry = this.session.outbox.answerTo(interrupt);
    return entry && { answer: entry.answer, canUndo: !entry.wasSent };
  }

  undoAnswer(interrupt: InterruptData): void {
    const entry = this.session.outbox.answerTo(interrupt);
    if (entry && !entry.wasSent) this.session.outbox.remove([entry]);
  }

  draftOf(interrupt: InterruptData): unknown {
    return this.session.drafts.formOf(interrupt);
  }

  saveDraft(interrupt: InterruptData, value: unknown): void {
    this.session.drafts.setForm(interrupt, value);
  }

  isRestoring(): boolean {
    return isReadingThread(this.session.phase());
  }

  canExecute(toolName: string): boolean {
    return this.session.tools.find(toolName)?.execute !== undefined;
  }

  forgetSubagent(subagent: SubagentNode): void {
    this.session.loader.cancel(subagent);
  }

  loadSubagent(subagent: SubagentNode): Promise<void> {
    return this.session.loader.load(subagent);
  }

  /** Nothing is read or sent before the stored work is here, so that it keeps its place in line. */
  private connect(id: string | null): Connection | Promise<Connection> {
    const connection = this.agent.transport.connect(id);
    if (!this.loading) return connection;
    return Promise.all([connection, this.loading]).then(([connected]) => connected);
  }

  private async loadStored(store: BrowserStore): Promise<void> {
    try {
      const { Seen, StoredWork } = await import('./stored');
      const work = new StoredWork(store, this.thread.id());
      const seen = new Seen(store, this.thread, (event) => this.session.apply(event));
      const [values] = await Promise.all([work.load(), seen.load()]);
      this.seen = seen;
      this.records.connect(work, values);
      if (this.isClosed) this.records.release();
    } catch (error) {
      // The thread works without it, in memory.
      this.agent.report(error);
    }
  }

  /** The last user message that the server has, if the thread can have other branches. */
  private branchMark(): string | undefined {
    if (!this.agent.transport.canBranch) return undefined;
    return this.thread.messages().findLast((each) => each.role === 'user' && each.isFinal)?.id;
  }

  /** Resolves when what the command started has ended. */
  private command(input: Input): Promise<void> {
    const wasBusy = this.isBusy;
    this.session.dispatch(input);
    if (wasBusy || !this.isBusy) return Promise.resolve();
    return new Promise((resolve) => this.whenEnded.push(resolve));
  }

  private resolveCommands(): void {
    this.queue.resolveSent();
    for (const resolve of this.whenEnded.splice(0)) resolve();
  }

  private stopRun(): void {
    const { session } = this;
    session.dispatch({ type: 'stop' });
    if (!this.isBusy) session.outbox.keepAnswersTo(this.thread.pending.data);
  }

  private send(request: RunRequest): void {
    this.session.dispatch({ type: 'send', request });
  }

  private sendNow(entry: MessageEntry): void {
    const { outbox, sender } = this.session;
    this.reader.flush();
    this.stopRun();
    // The user has chosen this branch for it. While the thread opens, it goes right after.
    outbox.mark([entry], 'queued', { follows: undefined });
    if (!this.isBusy) this.send(sender.requestFor(entry));
  }
}
