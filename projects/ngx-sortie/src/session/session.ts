import { computed, signal, type Signal } from '@angular/core';
import { EMPTY, Subscription, type Observable } from 'rxjs';
import { v4 as uuid } from 'uuid';
import type { AgentOptions, QueuedMessage, Submission } from '../model/agent';
import type { AgentError, Answer } from '../model/values';
import type { SubagentNode } from '../state/subagent-node';
import { ThreadNode, type ThreadHost } from '../state/thread-node';
import { toAgentError, TransportError } from '../transport/errors';
import type { AgentEvent, InterruptData, RunEndEvent } from '../transport/events';
import type { Connection, RunRequest } from '../transport/transport';
import { BrowserTools } from './browser-tools';
import { EarlierLoader } from './earlier-loader';
import type { EventReader } from './event-reader';
import type { MessageEntry, Outbox } from './outbox';
import { IDLE, isBusy, transition, type Effect, type Input, type Phase } from './phase';
import { Queue } from './queue';
import { Sender } from './sender';
import { SubagentLoader } from './subagent-loader';

/** What a session tells the agent around it. */
export interface SessionListener {
  /** An event was applied. */
  announce(event: AgentEvent): void;
  /** Something failed that the user can do nothing about. */
  report(error: unknown): void;
}

/** Runs the open thread: turns commands and events into inputs, and carries out the effects. */
export class Session implements ThreadHost {
  readonly thread: ThreadNode;
  readonly earlier: EarlierLoader;
  readonly phase: Signal<Phase> = computed(() => this.currentPhase());
  readonly queued: Signal<readonly QueuedMessage[]> = computed(() => this.queue.messages());

  private readonly currentPhase = signal(IDLE);
  private readonly queue: Queue;
  private readonly sender: Sender;
  private readonly loader: SubagentLoader;
  private readonly tools: BrowserTools;
  /** The run or the restore that is being read, and a promise of its end. */
  private reading = { subscription: Subscription.EMPTY, done: Promise.resolve() };

  constructor(
    threadId: string | null,
    readonly outbox: Outbox,
    private readonly reader: EventReader,
    options: AgentOptions,
    private readonly listener: SessionListener,
  ) {
    this.thread = new ThreadNode(threadId, this, options.definition);
    this.tools = new BrowserTools(options.browserTools ?? []);
    this.queue = new Queue(outbox, this.thread, (entry) => this.sendNow(entry));
    this.sender = new Sender(outbox, this.thread, this.tools.declarations, (e) => this.apply(e));
    this.earlier = new EarlierLoader(this.thread, reader, (event) => this.apply(event));
    this.loader = new SubagentLoader(reader, (event) => this.receive(event));
  }

  /** Reads the thread, if it exists, and shows what was left unsent in it. */
  open(): void {
    if (this.thread.id() === null) this.reviewOutbox();
    else this.dispatch({ type: 'restore' });
  }

  /** Ends every request and timer. The outbox keeps what was not sent. */
  close(): void {
    const { outbox } = this;
    this.reader.close();
    this.queue.resolveAll();
    if (!isBusy(this.phase())) this.holdQueued();
    const sending = outbox.messagesThatAre('sending');
    // A first message that is on its way gets a thread of its own, where it will be found.
    if (this.thread.id() === null) outbox.remove(sending);
    else outbox.mark(sending, 'unsent');
    outbox.remove(outbox.answers().filter(({ status }) => status === 'sending'));
  }

  submit(submission: Submission): Promise<void> {
    const sendsNow = !isBusy(this.phase());
    // Messages that this one overtakes must not follow it by themselves.
    if (sendsNow) this.holdQueued();
    const entry = this.outbox.addMessage(submission);
    const done = this.queue.whenDone(entry);
    if (sendsNow) this.send(this.sender.requestFor(entry));
    return done;
  }

  resume(answers: Readonly<Record<string, Answer>>): Promise<void> {
    // An answer to an interrupt that is gone, such as a second click, is dropped.
    const answered = Object.entries(answers).flatMap(([id, answer]) => {
      const node = this.thread.pending.find(id);
      node?.assertAccepts(answer);
      return node ? { interrupt: node.data(), answer } : [];
    });
    for (const { interrupt, answer } of answered) this.outbox.addAnswer(interrupt, answer);
    const request = !isBusy(this.phase()) && this.sender.requestForAnswers();
    return request ? this.command({ type: 'send', request }) : Promise.resolve();
  }

  retry(): Promise<void> {
    const rerun: RunRequest = { type: 'retry', id: uuid(), tools: this.tools.declarations };
    return this.command({ type: 'retry', rerun });
  }

  switchBranch(messageId: string): Promise<void> {
    this.sender.holdUnsent();
    return this.command({ type: 'restore', branch: messageId });
  }

  stop(): void {
    this.reader.flush();
    if (this.phase().name !== 'restoring') this.holdQueued();
    this.dispatch({ type: 'stop' });
  }

  stopSubagent(subagent: SubagentNode): void {
    const target = subagent.lineage.find((each) => each.stopsAlone);
    if (!target) return this.stop();
    this.reader.flush();
    this.loader.cancel(target);
    this.apply({ type: 'subagent-stopped', id: target.id });
    void this.cancel(target.id, (error) => target.error.set(error));
  }

  isAnswered(interrupt: InterruptData): boolean {
    return this.outbox.answerTo(interrupt) !== undefined;
  }

  isRestoring(): boolean {
    return this.phase().name === 'restoring';
  }

  canExecute(toolName: string): boolean {
    return this.tools.find(toolName)?.execute !== undefined;
  }

  forgetSubagent(subagent: SubagentNode): void {
    this.loader.cancel(subagent);
  }

  loadSubagent(subagent: SubagentNode): Promise<void> {
    return this.loader.load(subagent);
  }

  /** Resolves when what the command started has ended. */
  private command(input: Input): Promise<void> {
    const before = this.reading;
    this.dispatch(input);
    return this.reading === before ? Promise.resolve() : this.reading.done;
  }

  private dispatch(input: Input): void {
    const { phase, effects } = transition(this.phase(), input);
    this.currentPhase.set(phase);
    for (const effect of effects) this.carryOut(effect);
  }

  private carryOut(effect: Effect): void {
    switch (effect.type) {
      case 'restore': {
        const { branch } = effect;
        return this.read((to) => (branch ? to.switchBranch?.(branch) : to.restore?.()) ?? EMPTY);
      }
      case 'send':
        this.sender.begin(effect.request);
        return this.read((to) => to.run(effect.request), effect.request);
      case 'settle-request':
        return this.sender.settle(effect.request, effect.outcome);
      case 'end-run':
        return this.apply(effect.end);
      case 'cancel':
        this.reading.subscription.unsubscribe();
        return void this.cancel(undefined, (error) =>
          this.dispatch({ type: 'failed', error, retry: { type: 'restore' } }),
        );
      case 'review-outbox':
        return this.reviewOutbox();
      case 'send-next':
        return this.sendNext(effect.messages);
    }
  }

  private read(open: (to: Connection) => Observable<AgentEvent>, request?: RunRequest): void {
    this.reading.subscription.unsubscribe();
    const subscription = new Subscription();
    const done = new Promise<void>((resolve) => subscription.add(() => resolve()));
    this.reading = { subscription, done };
    if (request?.type === 'submit') subscription.add(() => this.queue.resolve(request.messages));
    this.reader.read(subscription, open, {
      next: (event) => {
        if (event.type !== 'run-end') return this.receive(event);
        if (!event.continues) subscription.unsubscribe();
        this.end(event);
      },
      end: (error) =>
        error ? this.dispatch({ type: 'broke', error }) : this.end({ type: 'run-end' }),
    });
  }

  private receive(event: AgentEvent): void {
    if (event.type === 'run-start') this.dispatch({ type: 'started' });
    this.apply(event);
    switch (event.type) {
      case 'connection':
        return this.dispatch(event);
      case 'stale':
        return this.dispatch({ type: 'changed-elsewhere' });
      case 'interrupts':
        this.dispatch({ type: 'interrupts', isWaiting: this.thread.pending.holdsUpRun });
        return this.tools.run(this.thread.interrupts());
      case 'subagent': {
        const subagent = event.status === 'running' && this.thread.subagent(event.id);
        if (subagent && subagent.isBackground) this.loader.follow(subagent);
      }
    }
  }

  private end(end: RunEndEvent): void {
    // A transport may end a run that it never said it had started.
    if (this.phase().name === 'sending' && !end.error) this.dispatch({ type: 'started' });
    this.dispatch({ type: 'ended', end, isWaiting: this.thread.pending.holdsUpRun });
  }

  private send(request: RunRequest): void {
    this.dispatch({ type: 'send', request });
  }

  private sendNow(entry: MessageEntry): void {
    this.reader.flush();
    this.dispatch({ type: 'stop' });
    // While the thread opens there is no run to stop, so it goes right after.
    if (isBusy(this.phase())) this.outbox.mark([entry], 'queued');
    else this.send(this.sender.requestFor(entry));
  }

  private sendNext(includesMessages: boolean): void {
    if (isBusy(this.phase())) return;
    this.outbox.keepAnswersTo(this.thread.pending.data);
    const [message] = includesMessages ? this.outbox.messagesThatAre('queued') : [];
    const request = this.sender.requestForAnswers() ?? (message && this.sender.requestFor(message));
    if (request) this.send(request);
  }

  /** A message that failed is never sent again by itself, so it waits for Retry or in the queue. */
  private reviewOutbox(): void {
    this.sender.removeDelivered();
    const request = !isBusy(this.phase()) && this.sender.showUnsent();
    if (!request) return this.sender.holdUnsent();
    this.holdQueued();
    const error = { message: 'This message was not sent.', code: 'network' };
    this.dispatch({ type: 'failed', error, retry: { type: 'send', request } });
  }

  private holdQueued(): void {
    this.outbox.mark(this.outbox.messagesThatAre('queued'), 'held');
  }

  private async cancel(id: string | undefined, fail: (error: AgentError) => void): Promise<void> {
    try {
      // No needless wait, or a run that starts in this tick would be the one stopped.
      const connection = this.reader.connect();
      await ('then' in connection ? await connection : connection).stop?.(id);
    } catch (thrown) {
      const error = toAgentError(thrown);
      const message = `The server was not stopped and may still be working. ${error.message}`;
      fail({ ...error, message });
    }
  }

  /** An event that makes no sense is skipped, so that it does not cost the rest of the run. */
  private apply(event: AgentEvent): void {
    try {
      this.thread.apply(event);
    } catch (cause) {
      if (cause instanceof TransportError) throw cause;
      const message = `Skipped a ${event.type} event: ${toAgentError(cause).message}.`;
      this.listener.announce({ type: 'warning', message });
      return this.listener.report(new Error(message, { cause }));
    }
    this.listener.announce(event);
  }
}
