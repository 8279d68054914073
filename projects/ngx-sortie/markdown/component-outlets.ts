import {
  ApplicationRef,
  createComponent,
  DestroyRef,
  EnvironmentInjector,
  inject,
  Injector,
  PendingTasks,
  reflectComponentType,
  untracked,
  type ComponentRef,
  type Type,
} from '@angular/core';
import type { CustomView } from './custom-views';
import { Lazy } from './lazy';
import { h, type ViewElement, type ViewNode } from './render/nodes';
import { Patcher } from './render/patcher';

interface Outlet {
  readonly view: CustomView;
  readonly value: string;
  /** What the component's `<ng-content>` shows. */
  readonly content: Element;
  component?: ComponentRef<unknown>;
}

/** A model decides how many components are made, so one text gets no more than this. */
const MAX_OUTLETS = 200;
const KINDS = { fence: { tag: 'div', input: 'code' }, link: { tag: 'span', input: 'href' } };
const types = new WeakMap<CustomView, Lazy<Type<unknown>>>();

/** Creates and destroys the application's components inside one text. */
export class ComponentOutlets {
  private readonly application = inject(ApplicationRef);
  private readonly environmentInjector = inject(EnvironmentInjector);
  private readonly elementInjector = inject(Injector);
  private readonly tasks = inject(PendingTasks);
  private readonly outlets = new Map<Element, Outlet>();
  private readonly patcher = new Patcher();

  constructor(
    private readonly root: Element,
    private readonly views: readonly CustomView[],
  ) {
    inject(DestroyRef).onDestroy(() => this.outlets.forEach((_, element) => this.close(element)));
  }

  /**
   * Describes the component for a fence or a link, if there is one. `value` is its input, `content`
   * is projected into it, and `fallback` shows until it has loaded.
   */
  describe(
    kind: CustomView['kind'],
    key: string,
    parts: { value: string; content: ViewNode[]; fallback: ViewNode[] },
  ): ViewElement | undefined {
    const view = this.views.find((view) => view.kind === kind && view.matches(key));
    if (!view) return undefined;
    const { value, content, fallback } = parts;
    return h(KINDS[kind].tag, { class: `md-custom-${kind}` }, [value, ...content], (element) => {
      const old = this.outlets.get(element);
      if (old?.view === view && old.value === value) {
        this.patcher.patch(old.content, content);
        return;
      }
      this.close(element);
      this.patcher.patch(element, fallback);
      this.open(element, view, value, content);
    });
  }

  /** Destroys the components whose text is gone. */
  sweep(): void {
    for (const element of this.outlets.keys()) {
      if (!this.root.contains(element)) this.close(element);
    }
  }

  private open(element: Element, view: CustomView, value: string, nodes: ViewNode[]): void {
    if (this.outlets.size >= MAX_OUTLETS) return;
    const content = element.ownerDocument.createElement(KINDS[view.kind].tag);
    this.patcher.patch(content, nodes);
    const outlet: Outlet = { view, value, content };
    this.outlets.set(element, outlet);
    const type = typeOf(view);
    if (type.value) this.mount(element, outlet, type.value);
    else this.tasks.run(async () => this.mount(element, outlet, await type.load()));
  }

  private mount(element: Element, outlet: Outlet, type: Type<unknown>): void {
    if (this.outlets.get(element) !== outlet) return;
    const { environmentInjector, elementInjector } = this;
    const projectableNodes = [[outlet.content]];
    untracked(() => {
      const component = createComponent(type, {
        environmentInjector,
        elementInjector,
        projectableNodes,
      });
      component.setInput(KINDS[outlet.view.kind].input, outlet.value);
      this.application.attachView(component.hostView);
      element.replaceChildren(component.location.nativeElement);
      outlet.component = component;
    });
  }

  private close(element: Element): void {
    const component = this.outlets.get(element)?.component;
    this.outlets.delete(element);
    if (!component) return;
    component.destroy();
    element.replaceChildren();
  }
}

function typeOf(view: CustomView): Lazy<Type<unknown>> {
  const { component } = view;
  const type =
    types.get(view) ?? new Lazy(async () => (isType(component) ? component : component()));
  types.set(view, type);
  return type;
}

function isType(component: CustomView['component']): component is Type<unknown> {
  return reflectComponentType(component as Type<unknown>) !== null;
}
