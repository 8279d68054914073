import {
  computed,
  Directive,
  effect,
  inject,
  Injector,
  input,
  TemplateRef,
  untracked,
  ViewContainerRef,
} from '@angular/core';
import type { Interrupt, Part } from 'ngx-sortie';
import { PlacedInterrupts } from '../interrupt/placed-interrupts';
import { ChatScroll } from '../scroll/scroll';
import { OUTLET_SCOPE, ViewScope, type ViewKind } from './view-scope';
import type { StructuredPart } from './view-types';

type Viewed = Part | StructuredPart | Interrupt;

/** The kind and the name that a value's view is set under. */
export function keyOf(value: Viewed): [ViewKind, string] {
  if ('kind' in value) return ['interrupt', value.name];
  switch (value.type) {
    case 'subagent':
    case 'ui':
    case 'block':
      return [value.type, value.name];
    case 'tool-call':
      return ['call', value.name];
    default:
      return ['part', value.type];
  }
}

/** The name of the input in which a component gets a value. */
function inputFor(value: Viewed): string {
  const [kind] = keyOf(value);
  return kind === 'ui' || kind === 'block' ? 'part' : kind;
}

/** Draws the app's view for a value if it has one, and otherwise its own template. */
@Directive({ selector: '[chatView]' })
export class ViewOutlet {
  readonly chatView = input.required<Viewed>();

  constructor() {
    const fallback = inject(TemplateRef);
    const container = inject(ViewContainerRef);
    const scope = inject(ViewScope, { optional: true });
    // A template gets its services from where it is declared. These depend on where it is drawn.
    const providers = [
      { provide: OUTLET_SCOPE, useValue: scope },
      { provide: ChatScroll, useValue: inject(ChatScroll, { optional: true }) },
      { provide: PlacedInterrupts, useValue: inject(PlacedInterrupts, { optional: true }) },
    ];
    const custom = computed(() => scope?.find(...keyOf(this.chatView())));

    effect(() => {
      const [value, view] = [this.chatView(), custom()];
      untracked(() => {
        container.clear();
        if (view === undefined) container.createEmbeddedView(fallback);
        else if (view instanceof TemplateRef) {
          const injector = Injector.create({ providers });
          container.createEmbeddedView(view, { $implicit: value }, { injector });
        } else if (view) container.createComponent(view).setInput(inputFor(value), value);
      });
    });
  }
}
