import type { InputSignal, Provider, Signal, Type } from '@angular/core';
import type { BlockPart, Interrupt, Part, Subagent, ToolCall, UiPart } from 'ngx-sortie';
import type { ToolLabel } from '../tool-call/tool-label';
import { ViewScope, type View, type ViewKind } from './view-scope';
import type {
  InterruptOf,
  PartOf,
  PartType,
  SubagentOf,
  ToolCallOf,
  UiName,
  UiOf,
  ViewName,
} from './view-types';

/** A component whose input `Key` is typed for this value or for any of its kind, or `null` for none. */
export type ViewComponent<Key extends string, Value, Untyped> = Type<
  Record<Key, Signal<Value> | InputSignal<Untyped>>
> | null;

/** Components that replace the default views. */
export interface ChatViews<D = unknown> {
  /** By subagent name. Each gets the input `subagent`. */
  readonly subagents?: {
    readonly [N in ViewName<D, 'subagent'>]?: ViewComponent<'subagent', SubagentOf<D, N>, Subagent>;
  };
  /** By tool name. Each gets the input `call`. */
  readonly tools?: {
    readonly [N in ViewName<D, 'call'>]?: ViewComponent<'call', ToolCallOf<D, N>, ToolCall>;
  };
  /** By tool name. Each replaces the name in the call's default view. */
  readonly labels?: {
    readonly [N in ViewName<D, 'call'>]?: ToolLabel<ToolCallOf<D, N>>;
  };
  /** By a question's type, or the name of the tool that waits. Each gets the input `interrupt`. */
  readonly interrupts?: {
    readonly [N in ViewName<D, 'interrupt'>]?: ViewComponent<
      'interrupt',
      InterruptOf<D, N>,
      Interrupt
    >;
  };
  /** By the name of a component that the agent asks for. Each gets the input `part`. */
  readonly ui?: {
    readonly [N in UiName<D>]?: ViewComponent<'part', UiOf<D, N>, UiPart>;
  };
  /** By the type of a content block that the library does not know. Each gets the input `part`. */
  readonly blocks?: Readonly<Record<string, ViewComponent<'part', BlockPart, Part>>>;
  /** By part type. Each gets the input `part`. */
  readonly parts?: {
    readonly [T in PartType]?: ViewComponent<'part', PartOf<T>, Part>;
  };
}

/** Sets views for an application, a route or a component, such as a custom card. Others fall through. */
export function provideViews<D = unknown>(views: NoInfer<ChatViews<D>>): Provider {
  const useFactory = (): ViewScope => {
    const scope = new ViewScope(new Map(Object.entries(views.labels ?? {})));
    const add = (kind: ViewKind, byName: Partial<Record<string, View>> = {}): void => {
      for (const [name, view] of Object.entries(byName)) {
        if (view !== undefined) scope.add({ kind, name, view });
      }
    };
    add('subagent', views.subagents);
    add('call', views.tools);
    add('interrupt', views.interrupts);
    add('ui', views.ui);
    add('block', views.blocks);
    add('part', views.parts);
    return scope;
  };
  return { provide: ViewScope, useFactory };
}
