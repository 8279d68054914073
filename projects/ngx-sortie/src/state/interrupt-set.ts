import { signal } from '@angular/core';
import { dequal } from 'dequal/lite';
import type { Interrupt } from '../model/interrupt';
import type { InterruptData } from '../transport/events';
import { sameItems } from './equality';
import { InterruptNode } from './interrupt-node';
import type { ThreadNode } from './thread-node';
import type { TranscriptNode } from './transcript-node';

/** Everything that a thread waits for. */
export class InterruptSet {
  readonly all = signal<readonly InterruptNode[]>([], { equal: sameItems });

  constructor(private readonly thread: ThreadNode) {}

  get data(): InterruptData[] {
    return this.all().map((node) => node.data());
  }

  /** Those of background subagents, which wait on their own: no run of this thread hangs on them. */
  get inBackground(): InterruptData[] {
    return this.all()
      .filter((node) => node.owner()?.lineage.some((each) => each.isBackground))
      .map((node) => node.data());
  }

  /** Whether the thread's own run waits for an answer. */
  get holdsUpRun(): boolean {
    return this.all().length > this.inBackground.length;
  }

  /** Those of a transcript and its descendants. */
  within(transcript: TranscriptNode): Interrupt[] {
    const isWithin = (node: InterruptNode): boolean =>
      transcript === this.thread || !!node.owner()?.lineage.some((each) => each === transcript);
    return this.all()
      .filter(isWithin)
      .map((node) => node.view);
  }

  /** An interrupt that is still there keeps its identity. */
  set(interrupts: readonly InterruptData[]): void {
    const nodes = interrupts.map((data) => {
      const known = this.find(data.id);
      if (!known || !dequal(known.data().value, data.value)) {
        return new InterruptNode(data, this.thread);
      }
      if (!dequal(known.data(), data)) known.data.set(data);
      return known;
    });
    this.all.set(nodes);
  }

  find(id: string): InterruptNode | undefined {
    return this.all().find((node) => node.data().id === id);
  }
}
