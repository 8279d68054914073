import type { Drafts } from '../model/agent';
import type { InterruptData } from '../transport/events';
import type { ThreadRecords } from './thread-records';
import { isSameQuestion } from './outbox';

/** A half-filled form, with what it was asked, because a server can use an interrupt's id again. */
interface FormDraft {
  readonly interrupt: Pick<InterruptData, 'id' | 'value'>;
  readonly value: unknown;
}

/** What the user has begun to write in one thread. */
export class ThreadDrafts implements Drafts {
  constructor(private readonly records: ThreadRecords) {}

  get<T>(name: string): T | undefined {
    return this.records.get<T>(`draft/${name}`);
  }

  set(name: string, value: unknown): void {
    this.records.set(`draft/${name}`, value);
  }

  formOf(asked: InterruptData): unknown {
    const draft = this.records.get<FormDraft>(`form/${asked.id}`);
    return draft && isSameQuestion(draft.interrupt, asked) ? draft.value : undefined;
  }

  setForm({ id, value: asked }: InterruptData, value: unknown): void {
    const draft: FormDraft = { interrupt: { id, value: asked }, value };
    this.records.set(`form/${id}`, value === undefined ? undefined : draft);
  }

  /** Forgets the forms of interrupts that are no longer pending. */
  keepFormsOf(pending: readonly InterruptData[]): void {
    for (const [name, { interrupt }] of this.records.all<FormDraft>('form/')) {
      if (!pending.some((each) => isSameQuestion(each, interrupt))) {
        this.records.set(name, undefined);
      }
    }
  }
}
