import { computed, signal, type Signal } from '@angular/core';
import type { Decision, Interrupt } from 'ngx-sortie';
import type { ChatStrings } from '../strings/strings';
import type { Field } from './fields';
import { readFields, type Typed } from './read-fields';

/** A half-filled form, as its interrupt keeps it. */
export interface FormDraft {
  /** The decision that the form is open for. */
  readonly decision?: Exclude<Decision, 'approve'>;
  /** Whether the whole value is being written as JSON. */
  readonly isJson?: boolean;
  readonly typed?: Typed;
}

/** What is in an interrupt's form. The interrupt keeps it, so it outlives the form and the page. */
export class FormState {
  private readonly found = signal<ReadonlyMap<string, string>>(new Map());

  readonly draft: Signal<FormDraft> = computed(() => (this.interrupt().draft() ?? {}) as FormDraft);
  /** What was wrong when it was last submitted, by the ids of the fields. */
  readonly problems = this.found.asReadonly();

  constructor(
    private readonly interrupt: Signal<Interrupt>,
    private readonly strings: ChatStrings,
  ) {}

  textOf({ id, text }: Field): string {
    return this.draft().typed?.[id] ?? text;
  }

  type({ id }: Field, text: string): void {
    this.change({ typed: { ...this.draft().typed, [id]: text } });
  }

  change(changes: FormDraft): void {
    this.interrupt().saveDraft({ ...this.draft(), ...changes });
  }

  /** Empties the form, and opens it for a decision. */
  reset(decision?: FormDraft['decision']): void {
    this.found.set(new Map());
    this.interrupt().saveDraft(decision && { decision });
  }

  /** Hands on the value in these fields, or else shows what is wrong with it. */
  submit(original: unknown, fields: readonly Field[], send: (value: unknown) => void): void {
    const { value, problems } = readFields(
      original,
      fields,
      this.draft().typed ?? {},
      this.strings,
    );
    this.found.set(problems);
    if (problems.size === 0) send(value);
  }
}
