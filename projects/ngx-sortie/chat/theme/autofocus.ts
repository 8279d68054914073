import { afterNextRender, Directive, ElementRef, inject, input } from '@angular/core';

/** Focuses a field that the user has just asked for. */
@Directive({ selector: '[chatAutofocus]' })
export class Autofocus {
  readonly chatAutofocus = input<boolean | ''>('');

  constructor() {
    const element = inject<ElementRef<HTMLElement>>(ElementRef).nativeElement;
    afterNextRender(() => {
      if (this.chatAutofocus() !== false) element.focus();
    });
  }
}
