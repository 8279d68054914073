import { afterEveryRender, DestroyRef, DOCUMENT, inject, Injectable, NgZone } from '@angular/core';

const isShown = (element: Element): boolean => element.isConnected && !element.closest('[hidden]');

/**
 * When the focused element goes, as when a card folds or an approval is answered, moves the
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
    const [focused] = this.path;
    if (!focused || isShown(focused)) return;
    const survivors = this.path.filter(isShown);
    this.path = [];
    for (const element of survivors) {
      const { activeElement, body } = this.document;
      if (activeElement !== body && activeElement !== focused) return;
      const home = element.querySelector(':scope > * > [data-focus-home]') ?? element;
      if (home instanceof HTMLElement) home.focus({ preventScroll: true });
    }
  }
}
