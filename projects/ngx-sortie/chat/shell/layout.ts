import {
  afterRenderEffect,
  ChangeDetectionStrategy,
  Component,
  ElementRef,
  inject,
  model,
} from '@angular/core';
import { CHAT_STRINGS } from '../strings/strings';
import { IconButton } from '../theme/icon-button';

/** One of the two side panels. */
export type Panel = 'start' | 'end';

/** A header and a main area between two side panels, which become drawers where there is no room. */
@Component({
  selector: 'chat-layout',
  imports: [IconButton],
  templateUrl: './layout.html',
  styleUrl: './layout.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { '(keydown.escape)': 'onEscape($event)' },
})
export class Layout {
  /** The panel that is open as a drawer. */
  readonly drawer = model<Panel | null>(null);

  protected readonly strings = inject(CHAT_STRINGS);

  constructor() {
    const host = inject<ElementRef<HTMLElement>>(ElementRef).nativeElement;
    let opener: HTMLElement | null = null;
    afterRenderEffect((onCleanup) => {
      const panel = this.drawer();
      opener?.focus();
      opener = panel && host.querySelector(`:scope > .main > .bar > .open-${panel}`);
      if (!opener) return;
      host
        .querySelector<HTMLElement>(`:scope > .${panel} > button`)
        ?.focus({ preventScroll: true });
      if (typeof ResizeObserver === 'undefined') return;
      // The button has no size once there is room for the panel, which is then no longer a drawer.
      const observer = new ResizeObserver(([button]) => {
        if (!button?.contentRect.width) this.drawer.set(null);
      });
      observer.observe(opener);
      onCleanup(() => observer.disconnect());
    });
  }

  protected onEscape(event: Event): void {
    if (!this.drawer() || event.defaultPrevented) return;
    event.stopPropagation();
    this.drawer.set(null);
  }
}
