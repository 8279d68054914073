import { computed, signal, type Signal } from '@angular/core';
import { dequal } from 'dequal/lite';
import type { ToolDefinition } from '../model/definition';
import type { Interrupt } from '../model/interrupt';
import type { NamedToolCall } from '../model/message';
import type { Subagent } from '../model/transcript';
import type { WorkStatus } from '../model/values';
import type { ToolResultData } from '../transport/message-data';
import { checked } from './checked';
import { sameItems } from './equality';
import { GrowingJson, parsePartial } from './growing-json';
import type { MessageNode } from './message-node';
import { StreamedText } from './streamed-text';
import type { TranscriptNode } from './transcript-node';

/** A tool call in the store. */
export class ToolCallNode implements NamedToolCall {
  readonly type = 'tool-call';
  readonly ownStatus = signal<WorkStatus>('pending');
  readonly rawResult = signal<unknown>(undefined, { equal: dequal });
  readonly artifact = signal<unknown>(undefined, { equal: dequal });
  readonly decision = signal<ToolResultData['decision']>(undefined);
  readonly progress = signal<unknown>(undefined, { equal: dequal });
  readonly work: Signal<readonly Subagent[]> = computed(
    () => this.message.cards().filter((card) => card.isInsideCall && card.toolCallId === this.id),
    { equal: sameItems },
  );

  private readonly json = new StreamedText();
  private readonly askedArgs = signal<unknown>(undefined, { equal: dequal });
  /** Kept apart, since the stored message goes on holding what the model asked for. */
  private readonly editedArgs = signal<unknown>(undefined, { equal: dequal });
  private readonly wholeArgs = computed(() => this.editedArgs() ?? this.askedArgs());
  private readonly partialArgs = new GrowingJson();

  readonly interrupt: Signal<Interrupt | null> = computed(
    () => this.transcript.interrupts().find((each) => each.toolCall() === this) ?? null,
  );
  readonly approval = computed(() => {
    const interrupt = this.interrupt();
    return interrupt?.kind === 'approval' ? interrupt : null;
  });
  readonly status = computed(() => (this.interrupt() ? 'suspended' : this.ownStatus()));
  readonly rawArgs = computed(() => this.wholeArgs() ?? this.partialArgs.read(this.json.text()));
  readonly args = computed(() =>
    checked(this.wholeArgs(), this.definition?.input, `the input of ${this.name}`),
  );
  readonly result = computed(() =>
    this.ownStatus() === 'complete'
      ? checked(this.rawResult(), this.definition?.output, `the result of ${this.name}`)
      : undefined,
  );

  constructor(
    readonly id: string,
    readonly name: string,
    readonly message: MessageNode,
    private readonly transcript: TranscriptNode,
  ) {}

  private get definition(): ToolDefinition | undefined {
    return this.transcript.definition?.tools?.[this.name];
  }

  end({ status, result, artifact, decision, args }: ToolResultData): void {
    this.ownStatus.set(status);
    this.rawResult.set(result);
    this.artifact.set(artifact);
    this.decision.set(decision);
    this.editedArgs.set(args);
  }

  appendArgs(offset: number, delta: string, done = false): void {
    if (this.wholeArgs() !== undefined) return;
    this.json.append(offset, delta);
    if (done) this.setArgs(parsePartial(this.json.text()));
  }

  setArgs(args: unknown): void {
    this.askedArgs.set(args ?? {});
    this.json.text.set('');
    if (this.ownStatus() === 'pending') this.ownStatus.set('running');
  }
}
