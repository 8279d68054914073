import { isPlatformServer } from '@angular/common';
import {
  computed,
  DestroyRef,
  effect,
  ErrorHandler,
  inject,
  Injector,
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
import type { ThreadNode } from '../state/thread-node';
import { BrowserStore } from '../storage/browser-store';
import type { AgentEvent } from '../transport/events';
import type { ThreadDirectory, Transport } from '../transport/transport';
import { EventReader } from './event-reader';
import { Outbox } from './outbox';
import { Pacer } from './pacer';
import { isBusy, statusOf, type Phase } from './phase';
import { Session } from './session';

/** 25 updates a second read as smooth, at under half the cost of one every frame. */
const DEFAULT_UPDATE_INTERVAL = 40;

/** The agent that apps see: stable signals over whichever thread is open. */
export class AgentStore implements Agent {
  private readonly zone = inject(NgZone);
  private readonly injector = inject(Injector);
  private readonly isServer = isPlatformServer(inject(PLATFORM_ID));
  private readonly events = new Subject<AgentEvent>();
  private readonly session: WritableSignal<Session>;
  /** The outboxes of threads that were left with something in them. */
  private readonly outboxes = new Map<string | null, Outbox>();
  /** A server render sends no request, and shows the phase that the browser will start in. */
  private readonly phase = computed<Phase>(() =>
    this.isServer && this.threadId() !== null ? { name: 'restoring' } : this.session().phase(),
  );

  readonly events$ = this.events.asObservable();
  readonly messages = computed(() => this.thread.messages());
  readonly subagents = computed(() => this.thread.subagents());
  readonly interrupts = computed(() => this.thread.interrupts());
  readonly state = computed(() => this.thread.state());
  readonly progress = computed(() => this.thread.progress());
  readonly earlier = computed(() => this.session().earlier.state());
  readonly usage = computed(() => this.thread.usage());
  readonly error = computed(() => {
    const phase = this.phase();
    return phase.name === 'failed' ? phase.error : null;
  });
  readonly status = computed(() => statusOf(this.phase()));
  readonly isLoading = computed(() => isBusy(this.phase()));
  readonly threadId = computed(() => this.thread.id());
  readonly queue: Signal<readonly QueuedMessage[]> = computed(() => this.session().queued());
  readonly threads: ThreadDirectory | undefined;
  readonly canBranch: boolean;

  constructor(
    private readonly transport: Transport,
    private readonly options: AgentOptions,
  ) {
    this.threads = transport.threads;
    this.canBranch = transport.canBranch ?? false;

    const { threadId, owner } = options;
    const currentOwner = computed(() => (isSignal(owner) ? owner() : owner) || null);
    let storeOwner = untracked(currentOwner);
    const useStore = (): void => {
      if (transport.id && !this.isServer) {
        transport.useStore?.(new BrowserStore(transport.id, storeOwner));
      }
    };
    useStore();
    effect(() => {
      if (currentOwner() === storeOwner) return;
      storeOwner = currentOwner();
      untracked(useStore);
      this.switchThread(null);
      this.outboxes.clear();
    });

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

  loadEarlier(): Promise<void> {
    return untracked(() => this.session().earlier.load());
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
      const { outbox } = this.session();
      this.session().close();
      if (!outbox.isEmpty && id !== current) this.outboxes.set(current, outbox);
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

  private open(id: string | null): Session {
    const report = (error: unknown): void => this.report(error);
    const pacer = new Pacer(this.options.updateInterval ?? DEFAULT_UPDATE_INTERVAL, report);
    const reader = new EventReader(() => this.transport.connect(id), this.zone, pacer);
    const outbox = this.outboxes.get(id) ?? new Outbox();
    this.outboxes.delete(id);
    const announce = (event: AgentEvent): void => this.announce(event);
    const session = new Session(id, outbox, reader, this.options, { announce, report });
    if (this.isServer) return session;
    void reader.connect();
    session.open();
    return session;
  }

  private announce(event: AgentEvent): void {
    if (event.type === 'thread') this.reportThread(event.threadId);
    if (event.type === 'warning' && isDevMode()) console.warn(`ngx-sortie: ${event.message}`);
    this.events.next(event);
  }

  private reportThread(id: string | null): void {
    try {
      this.zone.run(() => this.options.onThreadId?.(id));
    } catch (error) {
      this.report(error);
    }
  }

  /** The handler is looked up late, since an app's own handler may inject the agent. */
  private report(error: unknown): void {
    this.injector.get(ErrorHandler, new ErrorHandler()).handleError(error);
  }

  private assertCanBranch(): void {
    if (!this.canBranch) throw new Error('This transport cannot branch a thread.');
  }
}
