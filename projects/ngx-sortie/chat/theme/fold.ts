import { computed, signal, type Signal, type WritableSignal } from '@angular/core';

interface Choice {
  readonly isOpen: boolean;
  /** What it was waiting for at the time. Anything new opens it again. */
  readonly seen: readonly unknown[];
}

/** Whether something is open: by its own rule, unless the reader chose otherwise. */
export class Fold {
  readonly isOpen: Signal<boolean>;

  /**
   * @param choices Where choices are kept, so that they outlast the view.
   * @param waitsFor What needs the reader's attention in it.
   */
  constructor(
    private readonly choices: FoldChoices,
    private readonly subject: () => object,
    opensItself: () => boolean,
    private readonly waitsFor: () => readonly unknown[] = () => [],
  ) {
    this.isOpen = computed(() => {
      const choice = choices.of(subject())();
      if (waitsFor().some((each) => !choice?.seen.includes(each))) return true;
      return choice?.isOpen ?? opensItself();
    });
  }

  toggle(): void {
    this.choices.of(this.subject()).set({ isOpen: !this.isOpen(), seen: this.waitsFor() });
  }
}

/** The reader's choices for one kind of thing. Each is forgotten with the thing itself. */
export class FoldChoices {
  private readonly choices = new WeakMap<object, WritableSignal<Choice | undefined>>();

  of(subject: object): WritableSignal<Choice | undefined> {
    const choice = this.choices.get(subject) ?? signal(undefined);
    this.choices.set(subject, choice);
    return choice;
  }
}
