import { Directionality } from '@angular/cdk/bidi';
import { DOCUMENT, effect, inject, Injectable, signal } from '@angular/core';

/** The page's colour scheme and writing direction. The chat takes both from the page. */
@Injectable({ providedIn: 'root' })
export class Appearance {
  readonly isDark = signal(matchMedia('(prefers-color-scheme: dark)').matches);
  readonly isRtl = signal(false);

  constructor() {
    const root = inject(DOCUMENT).documentElement;
    const directionality = inject(Directionality);
    effect(() => {
      const direction = this.isRtl() ? 'rtl' : 'ltr';
      root.style.setProperty('--sortie-color-scheme', this.isDark() ? 'dark' : 'light');
      root.dir = direction;
      directionality.valueSignal.set(direction);
    });
  }
}
