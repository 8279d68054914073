import { Directionality } from '@angular/cdk/bidi';
import { BreakpointObserver } from '@angular/cdk/layout';
import { computed, DOCUMENT, effect, inject, Injectable, signal } from '@angular/core';
import { toSignal } from '@angular/core/rxjs-interop';

/** The page's colour scheme and writing direction. The chat takes both from the page. */
@Injectable({ providedIn: 'root' })
export class Appearance {
  private readonly systemDark = toSignal(
    inject(BreakpointObserver).observe('(prefers-color-scheme: dark)'),
    { requireSync: true },
  );

  /** The user's pick. Until there is one, the system decides. */
  readonly pickedDark = signal<boolean | undefined>(undefined);
  readonly isDark = computed(() => this.pickedDark() ?? this.systemDark().matches);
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
