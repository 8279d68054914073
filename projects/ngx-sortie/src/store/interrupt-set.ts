import { signal } from '@angular/core';
import { dequal } from 'dequal/lite';
import type { Interrupt } from '../model/interrupt';
import type { Answer } from '../model/values';
import type { InterruptData } from '../transport/events';
import { sameItems } from './equality';
import { InterruptNode } from './interrupt-node';
import type { ThreadNode } from './thread-node';
import type { TranscriptNode } from './transcript-node';

/** Everything that a thread waits for. */
export class InterruptSet {
  readonly all = signal<readonly InterruptNode[]>([], { equal: sameItems });

  constructor(private readonly thread: ThreadNode) {}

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

  /** An interrupt that is still there keeps its identity, and any answer that it holds. */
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

  /** Answers to interrupts that are gone, such as a second click, are dropped. */
  hold(answers: Readonly<Record<string, Answer>>): void {
    const entries = Object.entries(answers);
    for (const [id, answer] of entries) this.find(id)?.assertAccepts(answer);
    for (const [id, answer] of entries) this.find(id)?.held.set(answer);
  }

  /** The held answers of every group that is fully answered. */
  ready(): Record<string, Answer> {
    const groupOf = (node: InterruptNode): string => node.data().group ?? node.data().id;
    const open = new Set(
      this.all()
        .filter((node) => !node.held())
        .map(groupOf),
    );
    const answers: Record<string, Answer> = {};
    for (const node of this.all()) {
      const answer = node.held();
      if (answer && !open.has(groupOf(node))) answers[node.data().id] = answer;
    }
    return answers;
  }

  /** Lets these be answered again, after the server refused the answers. */
  release(ids: readonly string[]): void {
    for (const id of ids) this.find(id)?.held.set(undefined);
  }

  private find(id: string): InterruptNode | undefined {
    return this.all().find((node) => node.data().id === id);
  }
}
