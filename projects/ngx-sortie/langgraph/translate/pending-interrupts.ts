import { dequal } from 'dequal/lite';
import type { Answer, InterruptData } from 'ngx-sortie';
import { BREAKPOINT, toInterruptData, toResumeValue, type Raised } from '../content/interrupts';
import type { WireInterrupt } from '../wire/graph-events';
import type { Call } from './calls';

/** The transcript in which an interrupt was seen. */
export interface Asker {
  readonly subagentId: string | undefined;
  readonly calls: { readonly open: readonly Call[] };
}

interface Pending {
  readonly interrupt: WireInterrupt;
  readonly asker: Asker;
  /** The namespace of the graph that raised it. */
  readonly namespace: string;
  /** The call whose task raised it, where a checkpoint says. */
  readonly call?: Call;
}

/** The interrupts that a thread waits for. The server repeats each one on every level above its own. */
export class PendingInterrupts {
  private readonly pending = new Map<string, Pending>();
  /** Those that an earlier run left, and that the latest has not raised again. */
  private readonly unconfirmed = new Set<string>();

  get all(): InterruptData[] {
    return this.raised.flatMap(toInterruptData);
  }

  get isEmpty(): boolean {
    return this.pending.size === 0;
  }

  get hasUnconfirmed(): boolean {
    return this.unconfirmed.size > 0;
  }

  /** The graphs whose checkpoint has to say which of several calls asks a question. */
  get ambiguous(): string[] {
    return [...this.pending].flatMap(([id, pending]) => {
      const [data] = toInterruptData(toRaised(id, pending));
      const isLoose = data?.kind === 'question' && !pending.call && id !== BREAKPOINT.id;
      return isLoose && pending.asker.calls.open.length > 1 ? pending.namespace : [];
    });
  }

  has(id: string | undefined): boolean {
    return this.pending.has(id ?? '');
  }

  raise(interrupts: readonly WireInterrupt[], asker: Asker, namespace: string, call?: Call): void {
    for (const interrupt of interrupts) {
      const { id = 'interrupt' } = interrupt;
      const known = this.pending.get(id);
      const isSame = known && dequal(known.interrupt.value, interrupt.value);
      const isDeeper = known && known.namespace.length > namespace.length;
      this.unconfirmed.delete(id);
      if (isSame && (isDeeper || (known.namespace === namespace && known.call && !call))) continue;
      this.pending.set(id, { interrupt, asker, namespace, call });
    }
  }

  /** Forgets all that do not pass. The rest count as unconfirmed until they are raised again. */
  keep(passes: (id: string) => boolean): void {
    this.unconfirmed.clear();
    for (const id of this.pending.keys()) {
      if (passes(id)) this.unconfirmed.add(id);
      else this.pending.delete(id);
    }
  }

  dropUnconfirmed(): void {
    for (const id of this.unconfirmed) this.pending.delete(id);
    this.unconfirmed.clear();
  }

  /** The resume values, by interrupt id, of the interrupts that these answers complete. */
  toResume(answers: Readonly<Record<string, Answer>>): Record<string, unknown> {
    const resume: Record<string, unknown> = {};
    for (const raised of this.raised) {
      const parts = toInterruptData(raised).map(({ id }) => answers[id]);
      if (raised.id !== BREAKPOINT.id && parts.every((answer) => answer !== undefined)) {
        resume[raised.id] = toResumeValue(raised, parts);
      }
    }
    return resume;
  }

  private get raised(): Raised[] {
    return [...this.pending].map(([id, pending]) => toRaised(id, pending));
  }
}

function toRaised(id: string, { interrupt, asker, call }: Pending): Raised {
  const { open } = asker.calls;
  // A question that is asked while one call is open is that call's.
  const onlyCall = open.length === 1 && id !== BREAKPOINT.id ? open[0] : undefined;
  return {
    id,
    value: interrupt.value,
    responseSchema: interrupt.response_schema ?? undefined,
    subagentId: asker.subagentId,
    depth: 0,
    openCalls: open,
    call: call ?? onlyCall,
  };
}
