import { afterRenderEffect, Directive, ElementRef, inject, input, output } from '@angular/core';
import { injectNearness } from '../scroll/nearness';
import type { Range } from './message-window';

/** The button at an end of the drawn messages. It says when scrolling brings it near. */
@Directive({ selector: 'button[chatEdge]' })
export class WindowEdge {
  /** The range that it is the edge of, or `null` to wait for a click. */
  readonly chatEdge = input.required<Range | null>();
  readonly neared = output();

  constructor() {
    const button = inject<ElementRef<HTMLElement>>(ElementRef).nativeElement;
    const watch = injectNearness('100%');
    // Each new range is watched anew, since the button may still be near.
    afterRenderEffect((onCleanup) => {
      if (!this.chatEdge()) return;
      const stop = watch((isNear) => {
        if (isNear && button.offsetParent && !button.matches(':focus-visible')) this.neared.emit();
      });
      onCleanup(stop);
    });
  }
}
