import {
  Directive,
  effect,
  inject,
  input,
  PendingTasks,
  signal,
  untracked,
  ViewContainerRef,
  type ComponentRef,
  type Type,
} from '@angular/core';

/**
 * A component that is left out of the first bundle. Once it has arrived, it is drawn with no delay.
 * `@defer` would do the same, but its own code is larger than most of these components.
 */
export class LazyView {
  private readonly loaded = signal<Type<unknown> | undefined>(undefined);

  readonly type = this.loaded.asReadonly();

  constructor(private readonly fetch: () => Promise<Type<unknown>>) {}

  /** Fetches it, unless it is here. After a failure, the next call tries again. */
  async load(): Promise<void> {
    if (!untracked(this.loaded)) this.loaded.set(await this.fetch());
  }
}

/** Draws a lazy view with these inputs. */
@Directive({ selector: '[chatLazy]' })
export class LazyOutlet {
  readonly chatLazy = input.required<LazyView>();
  readonly inputs = input.required<Readonly<Record<string, unknown>>>();

  constructor() {
    const [container, tasks] = [inject(ViewContainerRef), inject(PendingTasks)];
    let component: ComponentRef<unknown> | undefined;
    effect(() => {
      const [view, inputs] = [this.chatLazy(), this.inputs()];
      const type = view.type();
      untracked(() => {
        if (!type) return tasks.run(() => view.load());
        component ??= container.createComponent(type);
        for (const [name, value] of Object.entries(inputs)) component.setInput(name, value);
      });
    });
  }
}
