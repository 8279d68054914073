import {
  ChangeDetectionStrategy,
  Component,
  createComponent,
  DestroyRef,
  Directive,
  EnvironmentInjector,
  inject,
  InjectionToken,
  ViewEncapsulation,
} from '@angular/core';
import { FocusKeeper } from './focus-keeper';

@Component({
  selector: 'chat-theme',
  template: '',
  styleUrl: './theme.css',
  encapsulation: ViewEncapsulation.None,
  changeDetection: ChangeDetectionStrategy.OnPush,
})
class Theme {}

/** Adds the shared styles through Angular, once, so that they get the page's CSP nonce. */
const THEME = new InjectionToken<void>('THEME', {
  factory: () => {
    const theme = createComponent(Theme, { environmentInjector: inject(EnvironmentInjector) });
    inject(DestroyRef).onDestroy(() => theme.destroy());
  },
});

/** Gives its host the chat's theme, and keeps the focus inside it when a focused control goes. */
@Directive({ selector: '[chatSurface]', host: { class: 'sortie' } })
export class ChatSurface {
  constructor() {
    inject(THEME);
    inject(FocusKeeper);
  }
}
