import { computed, signal } from '@angular/core';
import { dequal } from 'dequal/lite';
import type { AgentDefinition } from '../model/definition';
import type { Message } from '../model/message';
import type { AgentError, AgentStatus, Answer } from '../model/values';
import { TransportError } from '../transport/errors';
import type { Addressed, AgentEvent, SubagentEvent } from '../transport/events';
import { InterruptSet } from './interrupt-set';
import type { MessageNode } from './message-node';
import { SubagentNode } from './subagent-node';
import { TranscriptNode } from './transcript-node';

/** How deep subagents may nest. */
const MAX_DEPTH = 64;

/** What the objects in a thread can ask of the session that feeds it. */
export interface ThreadCommands {
  resume(answers: Readonly<Record<string, Answer>>): Promise<void>;
  canExecute(toolName: string): boolean;
  stopSubagent(subagent: SubagentNode): void;
  forgetSubagent(subagent: SubagentNode): void;
  loadSubagent(subagent: SubagentNode): Promise<void>;
}

/** The state of one thread: the root transcript, and the one place where events change it. */
export class ThreadNode extends TranscriptNode {
  readonly thread: ThreadNode = this;
  readonly pauses = new InterruptSet(this);
  readonly id = signal<string | null>(null);
  readonly activity = signal<'restoring' | 'running' | null>(null);
  /** Subagents that were stopped alone. Their later events are ignored until the next run. */
  readonly muted = new Set<SubagentNode>();

  private readonly registry = new Map<string, SubagentNode>();
  private readonly registrations = signal(0);
  private readonly branches = signal<readonly (readonly string[])[]>([], { equal: dequal });

  readonly status = computed<AgentStatus>(
    () =>
      this.activity() ?? (this.error() ? 'error' : this.pauses.holdsUpRun ? 'suspended' : 'idle'),
  );

  constructor(
    readonly commands: ThreadCommands,
    readonly definition: AgentDefinition | undefined,
  ) {
    super();
  }

  subagent(id: string | undefined): SubagentNode | null {
    // An interrupt can name a subagent before it is registered.
    this.registrations();
    return (id !== undefined && this.registry.get(id)) || null;
  }

  forget(subagent: SubagentNode): void {
    this.commands.forgetSubagent(subagent);
    this.registry.delete(subagent.id);
    this.registrations.update((count) => count + 1);
  }

  versionsOf(messageId: string): readonly string[] | undefined {
    return this.branches().find((ids) => ids.length > 1 && ids.includes(messageId));
  }

  /** `null` for the first message. */
  messageBefore(message: Message): Message | null {
    return this.messages()[this.indexOf(message) - 1] ?? null;
  }

  messageAfter(message: Message | null): Message | undefined {
    return this.messages()[this.indexOf(message) + 1];
  }

  /** The user message that began the turn of this one. */
  promptOf(message: Message): Message | undefined {
    return this.upTo(message).findLast((each) => each.role === 'user');
  }

  /** The id of the last message, up to this one, that the server has and so can branch from. */
  lastFinalUpTo(message: Message | null): string | null {
    return this.upTo(message).findLast((each) => each.isFinal)?.id ?? null;
  }

  /** Throws if the event makes no sense here. */
  apply(event: AgentEvent): void {
    switch (event.type) {
      case 'thread':
        return this.id.set(event.threadId);
      case 'draft':
        return this.list.draft(event.message, event.status);
      case 'run-start':
        return this.startRun();
      case 'run-end':
        return this.endRun(event.stopped ?? false, event.error ?? null);
      case 'subagent':
        return this.updateSubagent(event);
      case 'interrupts':
        return this.pauses.set(event.interrupts);
      case 'branches':
        return this.branches.set(event.branches);
      case 'open':
      case 'stale':
      case 'attribution':
      case 'custom':
      case 'warning':
        return;
      default:
        return this.addressee(event)?.receive(event);
    }
  }

  private upTo(message: Message | null): MessageNode[] {
    return this.messages().slice(0, this.indexOf(message) + 1);
  }

  private indexOf(message: Message | null): number {
    const index = this.messages().findIndex((each) => each === message);
    if (message && index < 0) throw new Error('This message is not in the root transcript.');
    return index;
  }

  private startRun(): void {
    this.activity.set('running');
    this.error.set(null);
    this.wake();
  }

  private endRun(stopped: boolean, error: AgentError | null): void {
    if (stopped) this.pauses.set(this.pauses.inBackground);
    const isWaiting = this.pauses.holdsUpRun;
    this.settle(isWaiting ? 'suspended' : stopped || error ? 'stopped' : 'complete');
    this.error.set(error);
    this.activity.set(null);
  }

  private updateSubagent(event: SubagentEvent): void {
    const subagent = this.registry.get(event.id) ?? this.register(event);
    if (subagent && !this.isMuted(subagent)) subagent.update(event);
  }

  private register({ id, origin }: SubagentEvent): SubagentNode | undefined {
    if (!origin) throw new Error(`subagent ${id} has not been started`);
    const owner = this.addressee({ subagentId: origin.parentId });
    if (!owner) return undefined;

    const subagent = new SubagentNode(id, this.subagent(origin.parentId), this, origin);
    if (subagent.depth > MAX_DEPTH) {
      throw new TransportError(`Subagents are nested more than ${MAX_DEPTH} deep.`, 'limit');
    }
    this.registry.set(id, subagent);
    this.registrations.update((count) => count + 1);
    const message = owner.list.ensure(origin.messageId);
    message.cards.update((cards) => [...cards, subagent]);
    // Parallel subagents can start in another order than they were called in.
    const parts = message.parts();
    const later = new Set<unknown>(parts.slice(parts.indexOf(subagent) + 1));
    owner.children.update((children) => {
      const next = children.findIndex((child) => later.has(child));
      return children.toSpliced(next < 0 ? children.length : next, 0, subagent);
    });
    return subagent;
  }

  /** The transcript that an event is for, unless it no longer listens. */
  private addressee({ subagentId }: Addressed): TranscriptNode | undefined {
    if (subagentId === undefined) return this;
    const subagent = this.registry.get(subagentId);
    if (subagent) return this.isMuted(subagent) ? undefined : subagent;
    if (this.muted.size > 0) return undefined;
    throw new Error(`subagent ${subagentId} has not been started`);
  }

  private isMuted(subagent: SubagentNode): boolean {
    return this.muted.size > 0 && subagent.lineage.some((each) => this.muted.has(each));
  }
}
