import { dequal } from 'dequal/lite';
import type { Answer, InterruptData } from 'ngx-sortie';
import { BREAKPOINT, toInterruptData, toResumeValue, type Raised } from '../content/interrupts';

/** The pending interrupts of a thread. The server repeats each one on every level above its own. */
export class InterruptBook {
  private readonly pending = new Map<string, Raised>();
  /** Those that an earlier run left, and that this one has not raised again. */
  private readonly carried = new Set<string>();

  private holds = 0;
  private hasChanged = false;

  constructor(private readonly onChange: () => void) {}

  get all(): InterruptData[] {
    return [...this.pending.values()].flatMap(toInterruptData);
  }

  get isEmpty(): boolean {
    return this.pending.size === 0;
  }

  /** Whether the run leaves in doubt if some are still pending. */
  get hasUnconfirmed(): boolean {
    return this.carried.size > 0;
  }

  has(id: string): boolean {
    return this.pending.has(id);
  }

  raise(raised: Raised): void {
    this.carried.delete(raised.id);
    const known = this.pending.get(raised.id);
    if (known && dequal(known.value, raised.value)) {
      const isVaguer =
        known.depth === raised.depth &&
        !raised.call &&
        raised.openCalls.length <= known.openCalls.length;
      if (known.depth > raised.depth || isVaguer) return;
    }
    this.pending.set(raised.id, raised);
    this.publish();
  }

  /** Forgets all that do not pass, and counts the rest as unconfirmed until they are raised again. */
  keep(passes: (id: string) => boolean): void {
    const size = this.pending.size;
    for (const id of this.pending.keys()) if (!passes(id)) this.pending.delete(id);
    this.carried.clear();
    for (const id of this.pending.keys()) this.carried.add(id);
    if (this.pending.size !== size) this.publish();
  }

  dropUnconfirmed(): void {
    const stale = new Set(this.carried);
    this.keep((id) => !stale.has(id));
    this.carried.clear();
  }

  /** The resume values, by interrupt id, of the interrupts that these answers complete. */
  toResume(answers: Readonly<Record<string, Answer>>): Record<string, unknown> {
    const resume: Record<string, unknown> = {};
    for (const raised of this.pending.values()) {
      const parts = toInterruptData(raised).map(({ id }) => answers[id]);
      if (raised.id !== BREAKPOINT.id && parts.every((answer) => answer !== undefined)) {
        resume[raised.id] = toResumeValue(raised, parts);
      }
    }
    return resume;
  }

  /** Says nothing until the job is done, since a form that moves to its call loses what was typed. */
  async settle(job: () => Promise<void>): Promise<void> {
    this.holds++;
    try {
      await job();
    } finally {
      this.holds--;
      if (this.hasChanged) this.publish();
    }
  }

  private publish(): void {
    this.hasChanged = this.holds > 0;
    if (!this.hasChanged) this.onChange();
  }
}
