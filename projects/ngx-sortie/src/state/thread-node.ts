import { signal, type WritableSignal } from '@angular/core';
import { dequal } from 'dequal/lite';
import type { AgentDefinition } from '../model/definition';
import type { Message } from '../model/message';
import type { Answer } from '../model/values';
import { TransportError } from '../transport/errors';
import type {
  Addressed,
  AgentEvent,
  InterruptData,
  RunEndEvent,
  SubagentEvent,
} from '../transport/events';
import { InterruptSet } from './interrupt-set';
import type { MessageNode } from './message-node';
import { SubagentNode } from './subagent-node';
import { TranscriptNode } from './transcript-node';

/** How deep subagents may nest. */
const MAX_DEPTH = 64;

/** An answer that the server does not have yet. */
export interface GivenAnswer {
  readonly answer: Answer;
  readonly canUndo: boolean;
}

/** What the objects in a thread can ask of the session that feeds it. */
export interface ThreadHost {
  resume(answers: Readonly<Record<string, Answer>>): Promise<void>;
  answerTo(interrupt: InterruptData): GivenAnswer | undefined;
  undoAnswer(interrupt: InterruptData): void;
  draftOf(interrupt: InterruptData): unknown;
  saveDraft(interrupt: InterruptData, value: unknown): void;
  isRestoring(): boolean;
  canExecute(toolName: string): boolean;
  stopSubagent(subagent: SubagentNode): void;
  forgetSubagent(subagent: SubagentNode): void;
  loadSubagent(subagent: SubagentNode): Promise<void>;
}

/** The state of one thread: the root transcript, and the one place where events change it. */
export class ThreadNode extends TranscriptNode {
  readonly thread: ThreadNode = this;
  /** What the thread waits for. */
  readonly pending = new InterruptSet(this);
  readonly id: WritableSignal<string | null>;

  private readonly registry = new Map<string, SubagentNode>();
  private readonly registrations = signal(0);
  private readonly branches = signal<readonly (readonly string[])[]>([], { equal: dequal });
  /** Subagents that the user stopped alone. The server may not have heard yet. */
  private readonly stoppedAlone = new Set<SubagentNode>();
  private currentRunId: string | undefined;

  constructor(
    id: string | null,
    readonly host: ThreadHost,
    readonly definition: AgentDefinition | undefined,
  ) {
    super();
    this.id = signal(id);
  }

  get runId(): string | undefined {
    return this.currentRunId;
  }

  /** The subagents of every depth. */
  get allSubagents(): SubagentNode[] {
    return [...this.registry.values()];
  }

  subagent(id: string | undefined): SubagentNode | null {
    // An interrupt can name a subagent before it is registered.
    this.registrations();
    return (id !== undefined && this.registry.get(id)) || null;
  }

  forget(subagent: SubagentNode): void {
    this.host.forgetSubagent(subagent);
    this.registry.delete(subagent.id);
    this.registrations.update((count) => count + 1);
  }

  versionsOf(messageId: string): readonly string[] | undefined {
    return this.branches().find((ids) => ids.length > 1 && ids.includes(messageId));
  }

  /** Whether this message was in the root transcript, and no longer is. */
  isRemoved(message: Message): boolean {
    return this.list.hasRemoved(message);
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
      case 'run-start':
        return this.startRun(event.runId);
      case 'run-end':
        return this.endRun(event);
      case 'subagent-stopped':
        return event.isUnconfirmed ? this.undoStop(event.id) : this.stopAlone(event.id);
      case 'subagent':
        return this.updateSubagent(event);
      case 'interrupts':
        return this.pending.set(event.interrupts);
      case 'branches':
        return this.branches.set(event.branches);
      case 'open':
      case 'stale':
      case 'connection':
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

  private startRun(runId: string | undefined): void {
    this.currentRunId = runId;
    this.progress.set(undefined);
    this.stoppedAlone.clear();
    this.wake();
  }

  /** Ends all unfinished work, so that no transport has to. */
  private endRun({ stopped, error }: RunEndEvent): void {
    this.currentRunId = undefined;
    if (stopped) this.pending.set(this.pending.inBackground);
    if (this.pending.holdsUpRun) this.settle('suspended');
    else if (error?.code === 'unknown-outcome') this.settle('unknown');
    else this.settle(stopped || error ? 'stopped' : 'complete');
  }

  private stopAlone(id: string): void {
    const subagent = this.registry.get(id);
    if (!subagent) return;
    this.stoppedAlone.add(subagent);
    const others = this.pending.all().filter((node) => !node.owner()?.lineage.includes(subagent));
    this.pending.set(others.map((node) => node.data()));
    subagent.setStatus('stopped');
  }

  private undoStop(id: string): void {
    const subagent = this.registry.get(id);
    if (!subagent) return;
    this.stoppedAlone.delete(subagent);
    subagent.setStatus('unknown');
  }

  private updateSubagent(event: SubagentEvent): void {
    const subagent = this.registry.get(event.id) ?? this.register(event);
    if (subagent && !this.isStoppedAlone(subagent)) subagent.update(event);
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
    if (subagent) return this.isStoppedAlone(subagent) ? undefined : subagent;
    if (this.stoppedAlone.size > 0) return undefined;
    throw new Error(`subagent ${subagentId} has not been started`);
  }

  private isStoppedAlone(subagent: SubagentNode): boolean {
    return (
      this.stoppedAlone.size > 0 && subagent.lineage.some((each) => this.stoppedAlone.has(each))
    );
  }
}
