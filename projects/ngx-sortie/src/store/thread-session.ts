import { EMPTY, Subscription, type Observable } from 'rxjs';
import { v4 as uuid } from 'uuid';
import type { AgentOptions, Submission } from '../model/agent';
import type { Answer } from '../model/values';
import { toAgentError, TransportError } from '../transport/errors';
import type { AgentEvent } from '../transport/events';
import type { Connection, RunCommand, RunRequest } from '../transport/transport';
import { BrowserTools } from './browser-tools';
import type { Link } from './link';
import { MessageQueue, type Leftover } from './message-queue';
import { Outbox, type SubmitRequest } from './outbox';
import { SubagentLoader } from './subagent-loader';
import type { SubagentNode } from './subagent-node';
import { ThreadNode, type ThreadCommands } from './thread-node';

/** What the user had typed, and the server did not have, when its thread was left. */
export interface Leftovers {
  readonly request: SubmitRequest | undefined;
  readonly queued: readonly Leftover[];
  /** Whether the queue was waiting for a run, and not held after a stop or an error. */
  readonly wasRunning: boolean;
}

/** Carries out commands on one open thread, and feeds the events that follow into its state. */
export class ThreadSession implements ThreadCommands {
  readonly thread: ThreadNode;
  readonly queue = new MessageQueue(
    (submission) => this.submit(submission),
    () => this.stop(),
  );

  private readonly loader: SubagentLoader;
  private readonly outbox: Outbox;
  private readonly tools: BrowserTools;
  /** The run or the restore that is under way. */
  private current = Subscription.EMPTY;
  private isStale = false;
  private retryLast = (): Promise<void> => Promise.resolve();

  constructor(
    private readonly link: Link,
    options: AgentOptions,
    private readonly announce: (event: AgentEvent) => void,
  ) {
    this.thread = new ThreadNode(this, options.definition);
    this.outbox = new Outbox(this.thread, this.queue, (event) => this.emit(event));
    this.loader = new SubagentLoader(link, (event) => {
      this.emit(event);
      if (event.type === 'interrupts') this.tools.run(this.thread.interrupts());
      this.isStale ||= event.type === 'stale';
      if (this.isStale && this.thread.status() === 'idle') void this.restore();
    });
    this.tools = new BrowserTools(options.browserTools ?? []);
  }

  /** Restores the thread, with what was left in it. A message that failed waits for Retry. */
  async open({ request, queued = [], wasRunning }: Partial<Leftovers> = {}): Promise<void> {
    for (const { isHeld, ...submission } of queued) {
      void this.queue.add(submission, { isHeld: isHeld || !wasRunning || !!request });
    }
    if (this.thread.id() !== null) await this.restore();
    if (!request || !this.outbox.reinstate(request)) return;
    const again = this.outbox.request ?? request;
    this.retryLast = () => this.send(again);
    this.thread.error.set({ message: 'This message was not sent.', code: 'network' });
  }

  restore(): Promise<void> {
    this.isStale = false;
    return this.reopen((connection) => connection.restore?.() ?? EMPTY);
  }

  switchBranch(messageId: string): Promise<void> {
    return this.reopen((connection) => connection.switchBranch?.(messageId) ?? EMPTY);
  }

  submit(submission: Submission): Promise<void> {
    if (this.thread.activity()) return this.queue.add(submission);
    return this.start(this.outbox.compose(submission));
  }

  resume(answers: Readonly<Record<string, Answer>>): Promise<void> {
    this.thread.pauses.hold(answers);
    return (!this.thread.activity() && this.sendAnswers()) || Promise.resolve();
  }

  retry(): Promise<void> {
    return this.thread.status() === 'error' ? this.retryLast() : Promise.resolve();
  }

  stop(): void {
    this.link.flush();
    const status = this.thread.status();
    if (status !== 'running' && status !== 'suspended') return;
    this.current.unsubscribe();
    this.outbox.mark('stopped');
    this.emit({ type: 'run-end', stopped: true });
    void this.cancel();
  }

  stopSubagent(subagent: SubagentNode): void {
    const target = subagent.lineage.find((each) => each.stopsAlone);
    if (!target) return this.stop();
    this.link.flush();
    this.loader.cancel(target);
    const others = this.thread.pauses
      .all()
      .filter((node) => !target.interrupts().includes(node.view));
    this.emit({ type: 'interrupts', interrupts: others.map((node) => node.data()) });
    this.emit({ type: 'subagent', id: target.id, status: 'stopped' });
    this.thread.muted.add(target);
    void this.cancel(target);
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

  /** Ends every request and timer. */
  close(): Leftovers {
    this.link.close();
    const wasRunning = this.thread.activity() !== null;
    // A first message that is on its way gets a thread of its own, where it will be found.
    const request = wasRunning && this.thread.id() === null ? undefined : this.outbox.unsent;
    return { request, queued: this.queue.drain(), wasRunning };
  }

  private reopen(open: (connection: Connection) => Observable<AgentEvent>): Promise<void> {
    this.outbox.shelve();
    this.retryLast = () => this.reopen(open);
    return this.read('restoring', open);
  }

  private start(command: RunCommand): Promise<void> {
    return this.send({ ...command, id: uuid(), tools: this.tools.declarations });
  }

  private send(request: RunRequest): Promise<void> {
    if (request.type !== 'submit') this.outbox.shelve();
    this.outbox.request = request;
    this.retryLast = () => this.send(request);
    this.thread.muted.clear();
    this.outbox.mark('sending');
    return this.read('running', (connection) => connection.run(request));
  }

  private sendAnswers(): Promise<void> | undefined {
    const answers = this.thread.pauses.ready();
    return Object.keys(answers).length > 0 ? this.start({ type: 'resume', answers }) : undefined;
  }

  private read(
    activity: 'restoring' | 'running',
    open: (connection: Connection) => Observable<AgentEvent>,
  ): Promise<void> {
    this.current.unsubscribe();
    const subscription = (this.current = new Subscription());
    this.thread.activity.set(activity);
    this.thread.error.set(null);
    return this.link.read({
      subscription,
      open,
      next: (event) => {
        // A restored thread's `run-end` tells of its last run, which Retry should then repeat.
        if (event.type === 'run-start' || (event.type === 'run-end' && !this.outbox.request)) {
          this.accept();
        }
        if (event.type !== 'run-end' || event.continues) return this.receive(event);
        subscription.unsubscribe();
        this.finish(event);
      },
      end: (error) => this.finish({ type: 'run-end', error }),
    });
  }

  private receive(event: AgentEvent): void {
    this.emit(event);
    if (event.type === 'interrupts') this.tools.run(this.thread.interrupts());
    if (event.type === 'subagent' && event.status === 'running') {
      const subagent = this.thread.subagent(event.id);
      if (subagent?.isBackground && subagent.progress() === 'running') this.loader.follow(subagent);
    }
  }

  private accept(): void {
    const request = this.outbox.request;
    if (request?.type === 'resume') {
      const open = this.thread.pauses.all().filter((node) => !(node.data().id in request.answers));
      this.emit({ type: 'interrupts', interrupts: open.map((node) => node.data()) });
    } else if (request?.type === 'submit' && this.thread.pauses.holdsUpRun) {
      // A new message abandons whatever was waiting.
      this.emit({ type: 'run-end', stopped: true });
    }
    this.outbox.mark('complete');
    this.outbox.request = undefined;
    this.retryLast = () => this.start({ type: 'retry' });
  }

  private finish(end: Extract<AgentEvent, { type: 'run-end' }>): void {
    if (!end.error) this.accept();
    this.outbox.mark('unsent');
    if (this.outbox.request?.type === 'resume') {
      this.thread.pauses.release(Object.keys(this.outbox.request.answers));
    }
    this.emit(end);
    if (end.error || end.stopped || this.sendAnswers()) return;
    if (this.thread.status() !== 'idle') return;
    if (this.isStale) void this.restore();
    else this.queue.sendNext();
  }

  private async cancel(subagent?: SubagentNode): Promise<void> {
    try {
      // No needless wait, or a run that starts in this tick would be the one stopped.
      const connection = this.link.connect();
      await ('then' in connection ? await connection : connection).stop?.(subagent?.id);
    } catch (thrown) {
      const error = toAgentError(thrown);
      const message = `The server was not stopped and may still be working. ${error.message}`;
      (subagent ?? this.thread).error.set({ ...error, message });
      if (!subagent) this.retryLast = () => this.restore();
    }
  }

  private emit(event: AgentEvent): void {
    try {
      this.thread.apply(event);
    } catch (error) {
      if (error instanceof TransportError) throw error;
      const cause = toAgentError(error).message;
      return this.announce({
        type: 'warning',
        message: `Skipped a ${event.type} event: ${cause}.`,
      });
    }
    this.announce(event);
  }
}
