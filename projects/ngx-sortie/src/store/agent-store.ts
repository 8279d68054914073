import { isPlatformServer } from '@angular/common';
import {
  computed,
  DestroyRef,
  effect,
  inject,
  isDevMode,
  isSignal,
  NgZone,
  PLATFORM_ID,
  signal,
  untracked,
  type Signal,
  type WritableSignal,
} from '@angular/core';
import { Subject } from 'rxjs';
import type { Agent, AgentOptions, QueuedMessage, Submission } from '../model/agent';
import type { Message } from '../model/message';
import type { Answer } from '../model/values';
import type { AgentEvent } from '../transport/events';
import type { ThreadDirectory, Transport } from '../transport/transport';
import { Link } from './link';
import type { ThreadNode } from './thread-node';
import { ThreadSession, type Leftovers } from './thread-session';

/** 25 updates a second read as smooth, at under half the cost of one every frame. */
const DEFAULT_UPDATE_INTERVAL = 40;

/** The agent that apps see: stable signals over whichever thread is open. */
export class AgentStore implements Agent {
  private readonly zone = inject(NgZone);
  private readonly isServer = isPlatformServer(inject(PLATFORM_ID));
  private readonly events = new Subject<AgentEvent>();
  private readonly session: WritableSignal<ThreadSession>;
  /** Messages that were waiting when their thread was left. */
  private readonly parked = new Map<string | null, Leftovers>();

  readonly events$ = this.events.asObservable();
  readonly messages = computed(() => this.thread.messages());
  readonly subagents = computed(() => this.thread.subagents());
  readonly interrupts = computed(() => this.thread.interrupts());
  readonly state = computed(() => this.thread.state());
  readonly usage = computed(() => this.thread.usage());
  readonly error = computed(() => this.thread.error());
  readonly status = computed(() => this.thread.status());
  readonly isLoading = computed(() => this.thread.activity() !== null);
  readonly threadId = computed(() => this.thread.id());
  readonly queue: Signal<readonly QueuedMessage[]> = computed(() => this.session().queue.entries());
  readonly threads: ThreadDirectory | undefined;
  readonly canBranch: boolean;

  constructor(
    private readonly transport: Transport,
    private readonly options: AgentOptions,
  ) {
    this.threads = transport.threads;
    this.canBranch = transport.canBranch ?? false;

    const { threadId } = options;
    const wanted = computed(() => (isSignal(threadId) ? threadId() : threadId) ?? null);
    let followed = untracked(wanted);
    this.session = signal(untracked(() => this.open(followed)));
    effect(() => {
      if (wanted() === followed) return;
      followed = wanted();
      if (followed !== untracked(this.threadId)) this.switchThread(followed);
    });

    inject(DestroyRef).onDestroy(() => {
      this.session().close();
      this.events.complete();
    });
  }

  private get thread(): ThreadNode {
    return this.session().thread;
  }

  submit(submission: Submission): Promise<void> {
    if (submission.after !== undefined) this.assertCanBranch();
    const isEmpty = !submission.message.trim() && !submission.attachments?.length;
    return isEmpty ? Promise.resolve() : untracked(() => this.session().submit(submission));
  }

  resume(answers: Readonly<Record<string, Answer>>): Promise<void> {
    return untracked(() => this.session().resume(answers));
  }

  stop(): void {
    untracked(() => this.session().stop());
  }

  retry(): Promise<void> {
    return untracked(() => this.session().retry());
  }

  switchThread(id: string | null): void {
    untracked(() => {
      const current = this.threadId();
      if (id === current && (id !== null || this.messages().length === 0)) return;
      const leftovers = this.session().close();
      const hasAny = leftovers.request || leftovers.queued.length > 0;
      if (hasAny && id !== current) this.parked.set(current, leftovers);
      this.announce({ type: 'open', threadId: id });
      this.session.set(this.open(id));
      this.reportThread(id);
    });
  }

  edit(message: Message, text: string): Promise<void> {
    this.assertCanBranch();
    const attachments = message.parts().filter((part) => part.type === 'media');
    const after = this.thread.messageBefore(message);
    this.stop();
    return this.submit({ message: text, attachments, after });
  }

  regenerate(message: Message): Promise<void> {
    const prompt = this.thread.promptOf(message);
    return prompt ? this.edit(prompt, prompt.text()) : Promise.resolve();
  }

  switchBranch(message: Message, index: number): Promise<void> {
    this.assertCanBranch();
    const id = this.thread.versionsOf(message.id)?.[index];
    if (id === undefined || id === message.id || this.isLoading()) return Promise.resolve();
    return this.session().switchBranch(id);
  }

  private open(id: string | null): ThreadSession {
    const interval = this.options.updateInterval ?? DEFAULT_UPDATE_INTERVAL;
    const link = new Link(() => this.transport.connect(id), this.zone, interval);
    const session = new ThreadSession(link, this.options, (event) => this.announce(event));
    session.thread.id.set(id);

    // A server render shows the state that the browser starts in, and sends no request.
    if (this.isServer) {
      if (id !== null) session.thread.activity.set('restoring');
      return session;
    }
    void link.connect();
    void session.open(this.parked.get(id));
    this.parked.delete(id);
    return session;
  }

  private announce(event: AgentEvent): void {
    if (event.type === 'thread') this.reportThread(event.threadId);
    if (event.type === 'warning' && isDevMode()) console.warn(`ngx-sortie: ${event.message}`);
    this.events.next(event);
  }

  private reportThread(id: string | null): void {
    this.zone.run(() => this.options.onThreadId?.(id));
  }

  private assertCanBranch(): void {
    if (!this.canBranch) throw new Error('This transport cannot branch a thread.');
  }
}
