import {
  inject,
  InjectionToken,
  signal,
  type Provider,
  type TemplateRef,
  type Type,
} from '@angular/core';
import type { ToolLabel } from '../tool-call/tool-label';

/** What can be given a view. */
export type ViewKind = 'subagent' | 'call' | 'part' | 'ui' | 'block' | 'interrupt';

/** A component or a template. `null` draws nothing. */
export type View = Type<unknown> | TemplateRef<unknown> | null;

/** A view, and what it is for. Without a name, it is for all of its kind. */
export interface ViewEntry {
  readonly kind: ViewKind;
  readonly name: string;
  readonly view: View;
}

/** The scope in which an app's template is drawn, which can be deeper than where it was declared. */
export const OUTLET_SCOPE = new InjectionToken<ViewScope | null>('OUTLET_SCOPE');

/** The views set at one place in the page. Whatever it lacks is looked up further out. */
export class ViewScope {
  private readonly parent = ViewScope.injectParent();
  private readonly depth: number = (this.parent?.depth ?? 0) + 1;
  private readonly entries = signal<readonly ViewEntry[]>([]);

  constructor(private readonly labels = new Map<string, unknown>()) {}

  /** `skipSelf` leads from a template to its declaration, past the cards that it is drawn in. */
  private static injectParent(): ViewScope | null {
    const declared = inject(ViewScope, { skipSelf: true, optional: true });
    const drawn = inject(OUTLET_SCOPE, { optional: true });
    return (drawn?.depth ?? 0) > (declared?.depth ?? 0) ? drawn : declared;
  }

  /** Adds a view, and returns what removes it. */
  add(entry: ViewEntry): () => void {
    this.entries.update((all) => [entry, ...all]);
    return () => this.entries.update((all) => all.filter((each) => each !== entry));
  }

  /** The nearest view for this, or `undefined` where the default applies. */
  find(kind: ViewKind, name: string): View | undefined {
    const own = this.entries().filter((entry) => entry.kind === kind);
    const entry = own.find((each) => each.name === name) ?? own.find((each) => !each.name);
    return entry ? entry.view : this.parent?.find(kind, name);
  }

  /** The nearest label for the tool of this name. */
  findLabel(name: string): ToolLabel | undefined {
    return (this.labels.get(name) as ToolLabel | undefined) ?? this.parent?.findLabel(name);
  }
}

/** Lets a component take view templates as its content. */
export const VIEW_SCOPE: Provider = {
  provide: ViewScope,
  useFactory: () => new ViewScope(),
};
