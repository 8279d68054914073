import { computed, signal, type Signal } from '@angular/core';
import { dequal } from 'dequal/lite';
import type { TranscriptDefinition } from '../model/definition';
import type { Interrupt } from '../model/interrupt';
import type { Subagent, Transcript } from '../model/transcript';
import type { State, Usage } from '../model/values';
import type { AgentEvent } from '../transport/events';
import { sameItems } from './equality';
import { MessageList } from './message-list';
import type { SubagentNode } from './subagent-node';
import type { ThreadNode } from './thread-node';
import { UiNode } from './ui-node';
import { settled, type Ending } from './work-status';

/** The events that change one transcript. */
export type TranscriptEvent = Exclude<
  Extract<AgentEvent, { subagentId?: string }>,
  { type: 'attribution' | 'custom' }
>;

function sum(usages: readonly (Usage | undefined)[]): Usage | undefined {
  const known = usages.filter((usage) => usage !== undefined);
  if (known.length === 0) return undefined;
  return known.reduce((total, usage) => ({
    inputTokens: total.inputTokens + usage.inputTokens,
    outputTokens: total.outputTokens + usage.outputTokens,
    totalTokens: total.totalTokens + usage.totalTokens,
  }));
}

/** What the root and every subagent share in the store. */
export abstract class TranscriptNode implements Omit<Transcript, 'error'> {
  abstract readonly thread: ThreadNode;
  abstract readonly definition: TranscriptDefinition | undefined;
  /** The run that is writing to it now, if that is known. */
  abstract readonly runId: string | undefined;

  readonly list = new MessageList(this);
  readonly messages = this.list.all.asReadonly();
  readonly children = signal<readonly SubagentNode[]>([]);
  readonly progress = signal<unknown>(undefined, { equal: dequal });
  readonly state = signal<State>({}, { equal: dequal });

  /** All that it has spent, where that is known without its messages. */
  protected readonly totalUsage = signal<Usage | undefined>(undefined, { equal: dequal });

  private readonly otherUsage = signal<Readonly<Record<string, Usage>>>({}, { equal: dequal });
  private readonly dispatched = computed(
    () => this.children().filter((child) => !child.isInsideCall && child.status() !== 'pending'),
    { equal: sameItems },
  );

  readonly subagents: Signal<ReadonlyMap<string, Subagent>> = computed(() => {
    const byKey = new Map<string, Subagent>();
    for (const child of this.dispatched()) {
      const key = child.toolCallId ?? child.id;
      byKey.set(byKey.has(key) ? child.id : key, child);
    }
    return byKey;
  });

  readonly interrupts: Signal<readonly Interrupt[]> = computed(
    () => this.thread.pending.within(this),
    { equal: sameItems },
  );

  readonly usage: Signal<Usage | undefined> = computed(
    () => {
      const total = this.totalUsage();
      const counted = sum([
        ...this.messages().map((message) => message.data()?.usage),
        ...this.children().map((child) => child.usage()),
        ...Object.values(this.otherUsage()),
      ]);
      return total && total.totalTokens > (counted?.totalTokens ?? 0) ? total : counted;
    },
    { equal: dequal },
  );

  readonly isUsagePartial: Signal<boolean> = computed(
    () =>
      !this.totalUsage() &&
      (!this.isLoaded() || this.children().some((child) => child.isUsagePartial())),
  );

  /** Whether its messages are here. */
  protected isLoaded(): boolean {
    return true;
  }

  receive(event: TranscriptEvent): void {
    switch (event.type) {
      case 'text':
      case 'reasoning':
        return this.list.ensure(event.messageId).append(event);
      case 'tool-args':
        return this.list
          .ensure(event.messageId)
          .appendArgs(event.toolCallId, event.name, event.offset, event.delta, event.done);
      case 'tool-result': {
        const call = this.list.findCall(event.toolCallId, event.messageId);
        if (!call) throw new Error(`tool call ${event.toolCallId} has not been made`);
        return call.end(event);
      }
      case 'progress': {
        const call = event.toolCallId && this.list.findCall(event.toolCallId);
        return (call || this).progress.set(event.value);
      }
      case 'ui':
        return this.showComponent(event);
      case 'ui-removed':
        return this.list
          .get(event.messageId)
          ?.components.update((all) => all.filter(({ id }) => id !== event.id));
      case 'draft':
        return this.list.draft(event.message, event.status, event.after);
      case 'message':
        return this.list.commit(event.message, event.replaces);
      case 'message-end':
        return this.list.get(event.messageId)?.status.set('complete');
      case 'message-removed':
        return this.list.remove(event.messageId, event.andLater);
      case 'messages':
        return this.list.commitAll(event.messages);
      case 'state':
        return this.setState(event.state);
      case 'usage':
        return this.otherUsage.update((all) => ({ ...all, [event.key]: event.usage }));
      default:
        throw new Error('its type is unknown');
    }
  }

  private showComponent({ messageId, id, name, props }: Extract<AgentEvent, { type: 'ui' }>): void {
    const { components } = this.list.ensure(messageId);
    const known = components().find((each) => each.id === id && each.name === name);
    const part = known ?? new UiNode(id, name);
    part.props.set(props);
    if (!known) components.update((all) => [...all.filter((each) => each.id !== id), part]);
  }

  /** Unchanged values keep their identity, so a view of one key is not woken by another. */
  private setState(state: State): void {
    const old = this.state();
    const entries = Object.entries(state).map(([key, value]) => [
      key,
      dequal(old[key], value) ? old[key] : value,
    ]);
    this.state.set(Object.fromEntries(entries));
  }

  /** Leaves nothing running, except background subagents. */
  settle(ending: Ending): void {
    for (const message of this.messages()) {
      if (message.status() === 'streaming') {
        const wasCutShort = ['stopped', 'unknown'].includes(ending) && message.cards().length === 0;
        message.status.set(wasCutShort ? 'stopped' : 'complete');
      }
      for (const call of message.toolCalls) call.ownStatus.update((old) => settled(old, ending));
    }
    for (const child of this.children()) {
      if (!child.isBackground) child.setStatus(settled(child.ownStatus(), ending));
    }
  }

  /** Wakes what was suspended. What still has an interrupt goes on saying so. */
  wake(): void {
    for (const call of this.messages().flatMap((message) => message.toolCalls)) {
      if (call.ownStatus() === 'suspended') call.ownStatus.set('running');
    }
    for (const child of this.children()) {
      if (child.isBackground || child.ownStatus() !== 'suspended') continue;
      child.setStatus('running');
      child.wake();
    }
  }
}
