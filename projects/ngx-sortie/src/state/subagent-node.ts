import { computed, signal } from '@angular/core';
import { dequal } from 'dequal/lite';
import type { SubagentDefinition } from '../model/definition';
import type { LoadState, NamedSubagent } from '../model/transcript';
import type { AgentError, WorkStatus } from '../model/values';
import type { SubagentEvent } from '../transport/events';
import { checked } from './checked';
import type { ThreadNode } from './thread-node';
import { TranscriptNode, type TranscriptEvent } from './transcript-node';
import { isUnfinished } from './work-status';

type Origin = NonNullable<SubagentEvent['origin']>;

/** A subagent in the store. */
export class SubagentNode extends TranscriptNode implements NamedSubagent {
  readonly type = 'subagent';
  readonly toolCallId: string | undefined;
  readonly step: number | undefined;
  readonly isBackground: boolean;
  readonly stopsAlone: boolean;
  readonly isInsideCall: boolean;
  readonly depth: number;

  /** The status as the transport and the run's end give it, before interrupts are counted. */
  readonly ownStatus = signal<WorkStatus>('pending');
  readonly error = signal<AgentError | null>(null, { equal: dequal });
  readonly description = signal('');
  readonly rawInput = signal<unknown>(undefined, { equal: dequal });
  readonly rawResult = signal<unknown>(undefined, { equal: dequal });
  readonly startedAt = signal<number | undefined>(undefined);
  readonly endedAt = signal<number | undefined>(undefined);
  readonly loadState = signal<LoadState>('loaded');

  /** An approver can edit which subagent a call names. */
  private readonly label = signal('');
  private readonly isRestored: boolean;

  readonly status = computed(() => (this.interrupts().length > 0 ? 'suspended' : this.ownStatus()));
  readonly input = computed(() =>
    checked(this.rawInput(), this.definition?.input, `the input of ${this.name}`),
  );
  readonly result = computed(() =>
    checked(this.rawResult(), this.definition?.output, `the result of ${this.name}`),
  );

  constructor(
    readonly id: string,
    readonly parent: SubagentNode | null,
    readonly thread: ThreadNode,
    origin: Origin,
  ) {
    super();
    this.toolCallId = origin.toolCallId;
    this.step = origin.step;
    this.isBackground = origin.background ?? false;
    this.stopsAlone = origin.stopsAlone ?? false;
    this.isInsideCall = origin.insideCall ?? false;
    this.depth = (parent?.depth ?? 0) + 1;
    this.isRestored = origin.restored ?? false;
    if (origin.restored) this.loadState.set('unloaded');
  }

  get name(): string {
    return this.label();
  }

  get definition(): SubagentDefinition | undefined {
    return this.thread.definition?.subagents?.[this.name];
  }

  get runId(): string | undefined {
    return this.isBackground || this.isRestored ? undefined : (this.parent ?? this.thread).runId;
  }

  /** Itself, then its ancestors. */
  get lineage(): SubagentNode[] {
    return [this, ...(this.parent?.lineage ?? [])];
  }

  stop(): void {
    if (isUnfinished(this.status())) this.thread.host.stopSubagent(this);
  }

  load(): Promise<void> {
    return this.thread.host.loadSubagent(this);
  }

  override receive(event: TranscriptEvent): void {
    super.receive(event);
    // A run can bring a transcript that the server's history would not give.
    if (event.type === 'messages' && this.loadState() === 'unavailable') {
      this.loadState.set('loaded');
    }
  }

  update(event: SubagentEvent): void {
    if (event.name !== undefined) this.label.set(event.name);
    if (event.description !== undefined) this.description.set(event.description);
    if (event.input !== undefined) this.rawInput.set(event.input);
    if (event.status) this.setStatus(event.status);
    if (event.result !== undefined) this.rawResult.set(event.result);
    if (event.error) this.error.set(event.error);
    if (event.startedAt !== undefined) this.startedAt.set(event.startedAt);
    if (event.endedAt !== undefined) this.endedAt.set(event.endedAt);
    if (event.usage) this.totalUsage.set(event.usage);
  }

  protected override isLoaded(): boolean {
    return this.loadState() === 'loaded';
  }

  setStatus(status: WorkStatus): void {
    if (status === this.ownStatus() || status === 'pending') return;
    this.ownStatus.set(status);
    this.error.set(null);

    // The clock says nothing about what a restored subagent did before the page was opened.
    if (status === 'running') {
      if (!this.isRestored) this.startedAt.update((startedAt) => startedAt ?? Date.now());
      this.endedAt.set(undefined);
    } else {
      const endsNow = this.startedAt() !== undefined && !this.thread.host.isRestoring();
      if (endsNow && status !== 'suspended' && status !== 'unknown') {
        this.endedAt.update((endedAt) => endedAt ?? Date.now());
      }
      this.settleInside();
    }
  }

  /** Makes its transcript agree with its status, unless it is still working. */
  settleInside(): void {
    const status = this.ownStatus();
    if (status === 'pending' || status === 'running') return;
    this.settle(status === 'error' ? 'stopped' : status);
  }

  /** Forgets it, because its message is gone. */
  detach(): void {
    this.list.keepOnly([]);
    (this.parent ?? this.thread).children.update((all) => all.filter((child) => child !== this));
    this.thread.forget(this);
  }
}
