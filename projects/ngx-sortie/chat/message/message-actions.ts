import { DestroyRef, Directive, inject, TemplateRef } from '@angular/core';
import { Turns, type MessageActionsContext } from './turns';

/** Adds the app's own buttons under messages: `<ng-template chatMessageActions let-message>`. */
@Directive({ selector: 'ng-template[chatMessageActions]' })
export class ChatMessageActions {
  constructor() {
    const template = inject<TemplateRef<MessageActionsContext>>(TemplateRef);
    const actions = inject(Turns, { optional: true })?.actions;
    if (!actions) throw new Error('A chatMessageActions template goes inside <chat>.');
    actions.update((all) => [...all, template]);
    inject(DestroyRef).onDestroy(() =>
      actions.update((all) => all.filter((each) => each !== template)),
    );
  }

  /** Types `let-message` in strict templates. */
  static ngTemplateContextGuard(
    _directive: ChatMessageActions,
    context: unknown,
  ): context is MessageActionsContext {
    return !!context;
  }
}
