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
import { Subject, type Subscription } from 'rxjs';
import type { Agent, AgentOptions, Drafts, QueuedMessage, Submission } from '../model/agent';
import type { Message } from '../model/message';
import type { Answer, ConnectionStatus } from '../model/values';
import type { ThreadNode } from '../state/thread-node';
import type { AgentEvent } from '../transport/events';
import type { ThreadDirectory, Transport } from '../transport/transport';
import type { AgentContext, OpenThread } from './open-thread';
import { OwnerThreads } from './owner-threads';
import { watchPage } from './page-events';
import { isBusy, statusOf, type Phase } from './phase';

/** The agent that apps see: stable signals over whichever thread is open. */
export class AgentStore implements Agent {
  private readonly injector = inject(Injector);
  private readonly isServer = isPlatformServer(inject(PLATFORM_ID));
  private readonly events = new Subject<AgentEvent>();
  private readonly context: AgentContext;
  private readonly owned: WritableSignal<OwnerThreads>;
  private readonly current: WritableSignal<OpenThread>;
  private erasures: Subscription | undefined;
  /** A server render sends no request, and shows the phase that the browser will start in. */
  private readonly phase = computed<Phase>(() =>
    this.isServer && this.threadId() !== null
      ? { name: 'restoring' }
      : this.current().session.phase(),
  );

  readonly events$ = this.events.asObservable();
  readonly messages = computed(() => this.thread.messages());
  readonly subagents = computed(() => this.thread.subagents());
  readonly interrupts = computed(() => this.thread.interrupts());
  readonly state = computed(() => this.thread.state());
  readonly progress = computed(() => this.thread.progress());
  readonly earlier = computed(() => this.current().earlier.state());
  readonly usage = computed(() => this.thread.usage());
  readonly isUsagePartial = computed(() => this.thread.isUsagePartial());
  readonly error = computed(() => {
    const phase = this.phase();
    return phase.name === 'failed' ? phase.error : null;
  });
  readonly notice = computed(() => this.current().session.scheduler.notice());
  readonly status = computed(() => statusOf(this.phase()));
  readonly connection: Signal<ConnectionStatus> = computed(() => {
    if (!this.context.isOnline()) return 'offline';
    return this.current().session.recovery.isReconnecting() ? 'reconnecting' : 'online';
  });
  readonly isLoading = computed(() => isBusy(this.phase()));
  readonly threadId = computed(() => this.thread.id());
  readonly owner = computed(() => this.owned().owner);
  readonly queue: Signal<readonly QueuedMessage[]> = computed(() =>
    this.current().queue.messages(),
  );
  readonly drafts: Signal<Drafts> = computed(() => this.current().session.drafts);
  readonly canBranch: boolean;

  constructor(transport: Transport, options: AgentOptions) {
    this.canBranch = transport.canBranch ?? false;
    this.context = {
      transport,
      options,
      zone: inject(NgZone),
      isOnline: watchPage({
        resumed: () => this.current().session.recovery.catchUp(),
        hasUnsavedWork: () => this.owned().hasUnsavedWork,
      }),
      announce: (event, from) => from === untracked(this.current) && this.announce(event),
      settled: (thread) => untracked(this.owned).settled(thread),
      report: (error) => this.report(error),
    };

    const { threadId, owner } = options;
    const wanted = computed(() => (isSignal(threadId) ? threadId() : threadId) ?? null);
    const wantedOwner = computed(() => (isSignal(owner) ? owner() : owner) || null);
    let followed = untracked(wanted);
    this.owned = signal(untracked(() => this.threadsOf(wantedOwner())));
    this.current = signal(untracked(() => this.owned().switchTo(followed)));
    if (!this.isServer) untracked(() => this.current().open());
    effect(() => {
      const [id, nextOwner] = [wanted(), wantedOwner()];
      const hasMoved = id !== followed;
      followed = id;
      untracked(() => {
        if (nextOwner !== this.owner()) {
          // An app often learns who is signed in after it has opened the thread of a link.
          const kept = this.owner() === null ? this.threadId() : null;
          this.changeOwner(nextOwner, hasMoved ? id : kept);
        } else if (hasMoved && id !== this.threadId()) this.switchThread(id);
      });
    });

    inject(DestroyRef).onDestroy(() => {
      this.erasures?.unsubscribe();
      this.owned().close();
      this.events.complete();
    });
  }

  get threads(): ThreadDirectory | undefined {
    return this.owned().directory;
  }

  private get thread(): ThreadNode {
    return this.current().thread;
  }

  submit(submission: Submission): Promise<void> {
    if (submission.after !== undefined) this.assertCanBranch();
    const isEmpty = !submission.message.trim() && !submission.attachments?.length;
    return isEmpty ? Promise.resolve() : untracked(() => this.current().submit(submission));
  }

  withdraw(message: Message): Submission | undefined {
    return untracked(() => this.current().withdraw(message));
  }

  resume(answers: Readonly<Record<string, Answer>>): Promise<void> {
    return untracked(() => this.current().resume(answers));
  }

  loadEarlier(): Promise<void> {
    return untracked(() => this.current().earlier.load());
  }

  stop(): void {
    untracked(() => this.current().stop());
  }

  retry(): Promise<void> {
    return untracked(() => this.current().retry());
  }

  switchThread(id: string | null): void {
    untracked(() => {
      if (id !== this.threadId() || (id === null && this.messages().length > 0)) this.open(id);
    });
  }

  edit(message: Message, text: string): Promise<void> {
    this.assertCanBranch();
    // The second click of a double click finds that the first has replaced the message.
    if (this.thread.isRemoved(message)) return Promise.resolve();
    const attachments = message.parts().filter((part) => part.type === 'media');
    const after = this.thread.messageBefore(message);
    this.stop();
    return this.submit({ message: text, attachments, after });
  }

  regenerate(message: Message): Promise<void> {
    const prompt = this.thread.isRemoved(message) ? undefined : this.thread.promptOf(message);
    return prompt ? this.edit(prompt, prompt.text()) : Promise.resolve();
  }

  switchBranch(message: Message, index: number): Promise<void> {
    this.assertCanBranch();
    const id = this.thread.versionsOf(message.id)?.[index];
    if (id === undefined || id === message.id || this.isLoading()) return Promise.resolve();
    return this.current().switchBranch(id);
  }

  private threadsOf(owner: string | null): OwnerThreads {
    const threads = new OwnerThreads(owner, !this.isServer, this.context);
    this.erasures?.unsubscribe();
    this.erasures = threads.store?.erased$.subscribe(() =>
      untracked(() => this.changeOwner(owner, null, true)),
    );
    return threads;
  }

  private changeOwner(owner: string | null, threadId: string | null, isErased = false): void {
    this.owned().close(isErased);
    this.owned.set(this.threadsOf(owner));
    this.open(threadId);
  }

  private open(id: string | null): void {
    const next = this.owned().switchTo(id);
    this.current.set(next);
    this.announce({ type: 'open', threadId: id });
    if (!this.isServer) next.open();
    this.reportThread(id);
  }

  private announce(event: AgentEvent): void {
    if (event.type === 'thread') this.reportThread(event.threadId);
    if (event.type === 'warning' && isDevMode()) console.warn(`ngx-sortie: ${event.message}`);
    this.events.next(event);
  }

  private reportThread(id: string | null): void {
    try {
      this.context.zone.run(() => this.context.options.onThreadId?.(id));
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
