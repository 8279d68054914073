import { afterEveryRender, DestroyRef, DOCUMENT, inject, Injectable, NgZone } from '@angular/core';

/**
 * When the focused element is removed, as when a card folds or an approval is answered, moves the
 * focus to the nearest thing that is left: an ancestor with a `tabindex`, or one's `data-focus-home`.
 */
@Injectable({ providedIn: 'root' })
export class FocusKeeper {
  private readonly document = inject(DOCUMENT);
  /** The focused element, then its ancestors. */
  private path: Element[] = [];

  constructor() {
    const remember = (event: Event): void => {
      const path = event.composedPath().filter((target) => target instanceof Element);
      this.path = event.type === 'focusin' && path[0]?.closest('.sortie') ? path : [];
    };
    for (const type of ['focusin', 'pointerdown']) {
      inject(NgZone).runOutsideAngular(() => this.document.addEventListener(type, remember));
      inject(DestroyRef).onDestroy(() => this.document.removeEventListener(type, remember));
    }
    afterEveryRender(() => this.recover());
  }

  private recover(): void {
    if (this.path[0]?.isConnected !== false) return;
    const survivors = this.path.filter((element) => element.isConnected);
    this.path = [];
    for (const element of survivors) {
      if (this.document.activeElement !== this.document.body) return;
      const home = element.querySelector(':scope > * > [data-focus-home]') ?? element;
      if (home instanceof HTMLElement) home.focus({ preventScroll: true });
    }
  }
}
