import { Directive, effect, inject, input, TemplateRef, type Signal } from '@angular/core';
import type { BlockPart } from 'ngx-sortie';
import { ViewScope, type ViewKind } from './view-scope';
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

/** What a view template is given, as in `let-subagent`. */
export interface ViewContext<Value> {
  readonly $implicit: Value;
}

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
export class ChatSubagentView<D = unknown, N extends ViewName<D, 'subagent'> | '' = ''> {
  /** The subagent's name. */
  readonly chatSubagent = input.required<N>();
  /** The definition that the name is checked against and the subagent is typed from. */
  readonly of = input<D>();

  constructor() {
    register('subagent', this.chatSubagent);
  }

  static ngTemplateContextGuard<D, N extends ViewName<D, 'subagent'> | ''>(
    _view: ChatSubagentView<D, N>,
    context: unknown,
  ): context is ViewContext<SubagentOf<D, N>> {
    return !!context;
  }
}

/** Draws the calls to one tool, or to any: `<ng-template chatTool="…" let-call>`. */
@Directive({ selector: 'ng-template[chatTool]' })
export class ChatToolView<D = unknown, N extends ViewName<D, 'call'> | '' = ''> {
  /** The tool's name. */
  readonly chatTool = input.required<N>();
  /** The definition that the name is checked against and the call is typed from. */
  readonly of = input<D>();

  constructor() {
    register('call', this.chatTool);
  }

  static ngTemplateContextGuard<D, N extends ViewName<D, 'call'> | ''>(
    _view: ChatToolView<D, N>,
    context: unknown,
  ): context is ViewContext<ToolCallOf<D, N>> {
    return !!context;
  }
}

/** Draws the interrupts of one name, or of any: `<ng-template chatInterrupt="…" let-interrupt>`. */
@Directive({ selector: 'ng-template[chatInterrupt]' })
export class ChatInterruptView<D = unknown, N extends ViewName<D, 'interrupt'> | '' = ''> {
  /** A question's type, or the name of the tool that waits. */
  readonly chatInterrupt = input.required<N>();
  /** The definition that the name is checked against and the interrupt is typed from. */
  readonly of = input<D>();

  constructor() {
    register('interrupt', this.chatInterrupt);
  }

  static ngTemplateContextGuard<D, N extends ViewName<D, 'interrupt'> | ''>(
    _view: ChatInterruptView<D, N>,
    context: unknown,
  ): context is ViewContext<InterruptOf<D, N>> {
    return !!context;
  }
}

/** Draws the components of one name, or of any: `<ng-template chatUi="…" let-part>`. */
@Directive({ selector: 'ng-template[chatUi]' })
export class ChatUiView<D = unknown, N extends UiName<D> | '' = ''> {
  /** The name under which the agent asks for the component. */
  readonly chatUi = input.required<N>();
  /** The definition that the name is checked against and the props are typed from. */
  readonly of = input<D>();

  constructor() {
    register('ui', this.chatUi);
  }

  static ngTemplateContextGuard<D, N extends UiName<D> | ''>(
    _view: ChatUiView<D, N>,
    context: unknown,
  ): context is ViewContext<UiOf<D, N>> {
    return !!context;
  }
}

/** Draws the unknown blocks of one type, or of any: `<ng-template chatBlock="…" let-part>`. */
@Directive({ selector: 'ng-template[chatBlock]' })
export class ChatBlockView {
  /** The block's type. */
  readonly chatBlock = input.required<string>();

  constructor() {
    register('block', this.chatBlock);
  }

  static ngTemplateContextGuard(
    _view: ChatBlockView,
    context: unknown,
  ): context is ViewContext<BlockPart> {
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
