import { Directive, effect, inject, input, TemplateRef, type Signal } from '@angular/core';
import type { NameIn, Subagent } from 'ngx-sortie';
import { ViewScope, type ViewKind } from './view-scope';
import type { AnyInterrupt, AnyToolCall, Named, PartOf, PartType } from './view-types';

/** What a view template is given, as in `let-subagent`. */
export interface ViewContext<Value> {
  readonly $implicit: Value;
}

/** The names that a template is for: one, or all when it gives none. */
export type OneOrAll<Name, All> = Name extends '' ? All : Name;

function register(kind: ViewKind, name: Signal<string>): void {
  const view = inject(TemplateRef);
  const scope = inject(ViewScope, { optional: true });
  if (!scope) {
    throw new Error(
      'A view template goes inside <chat>, <chat-messages>, <chat-subagent> or <chat-subagents>.',
    );
  }
  effect((onCleanup) => onCleanup(scope.add({ kind, name: name(), view })));
}

/** Draws the subagents of one name, or of any: `<ng-template chatSubagent="…" let-subagent>`. */
@Directive({ selector: 'ng-template[chatSubagent]' })
export class ChatSubagentView<D = unknown, N extends NameIn<D, 'subagents'> | '' = ''> {
  /** The subagent's name. */
  readonly chatSubagent = input.required<N>();
  /** The definition that the name is checked against and the subagent is typed from. */
  readonly of = input<D>();

  constructor() {
    register('subagent', this.chatSubagent);
  }

  static ngTemplateContextGuard<D, N extends NameIn<D, 'subagents'> | ''>(
    _view: ChatSubagentView<D, N>,
    context: unknown,
  ): context is ViewContext<Named<Subagent<D>, OneOrAll<N, NameIn<D, 'subagents'>>>> {
    return !!context;
  }
}

/** Draws the calls to one tool, or to any: `<ng-template chatTool="…" let-call>`. */
@Directive({ selector: 'ng-template[chatTool]' })
export class ChatToolView<D = unknown, N extends AnyToolCall<D>['name'] | '' = ''> {
  /** The tool's name. */
  readonly chatTool = input.required<N>();
  /** The definition that the name is checked against and the call is typed from. */
  readonly of = input<D>();

  constructor() {
    register('call', this.chatTool);
  }

  static ngTemplateContextGuard<D, N extends AnyToolCall<D>['name'] | ''>(
    _view: ChatToolView<D, N>,
    context: unknown,
  ): context is ViewContext<Named<AnyToolCall<D>, OneOrAll<N, AnyToolCall<D>['name']>>> {
    return !!context;
  }
}

/** Draws the interrupts of one name, or of any: `<ng-template chatInterrupt="…" let-interrupt>`. */
@Directive({ selector: 'ng-template[chatInterrupt]' })
export class ChatInterruptView<D = unknown, N extends AnyInterrupt<D>['name'] | '' = ''> {
  /** A question's type, or the name of the tool that waits. */
  readonly chatInterrupt = input.required<N>();
  /** The definition that the name is checked against and the interrupt is typed from. */
  readonly of = input<D>();

  constructor() {
    register('interrupt', this.chatInterrupt);
  }

  static ngTemplateContextGuard<D, N extends AnyInterrupt<D>['name'] | ''>(
    _view: ChatInterruptView<D, N>,
    context: unknown,
  ): context is ViewContext<Named<AnyInterrupt<D>, OneOrAll<N, AnyInterrupt<D>['name']>>> {
    return !!context;
  }
}

/** Draws the parts of one type: `<ng-template chatPart="reasoning" let-part>`. */
@Directive({ selector: 'ng-template[chatPart]' })
export class ChatPartView<T extends PartType> {
  /** The part's type. */
  readonly chatPart = input.required<T>();

  constructor() {
    register('part', this.chatPart);
  }

  static ngTemplateContextGuard<T extends PartType>(
    _view: ChatPartView<T>,
    context: unknown,
  ): context is ViewContext<PartOf<T>> {
    return !!context;
  }
}
