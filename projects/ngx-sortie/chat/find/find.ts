import { ChangeDetectionStrategy, Component, DOCUMENT, inject, input, signal } from '@angular/core';
import type { Agent } from 'ngx-sortie';
import { LazyOutlet, LazyView } from '../shell/lazy-view';
import { CHAT_STRINGS } from '../strings/strings';
import { IconButton } from '../theme/icon-button';

const FIND_BAR = new LazyView(async () => (await import('./find-bar')).FindBar);

/** The button and the shortcut that open the find bar, which is loaded only then. */
@Component({
  selector: 'chat-find',
  imports: [IconButton, LazyOutlet],
  template: `
    @if (request(); as request) {
      <ng-container [chatLazy]="bar" [inputs]="{ agent: agent(), log: log(), request, close }" />
    }
    @if (agent().messages().length && !(request() && bar.type())) {
      <button chatButton="search" [title]="strings.openFind" (click)="open()"></button>
    }
  `,
  styles: `
    :host {
      position: relative;
      z-index: 1;
    }
    button {
      position: absolute;
      top: 6px;
      inset-inline-end: 12px;
      border-color: var(--_border);
      background-color: var(--_raised);
    }
  `,
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class ChatFind {
  /** The agent whose thread is searched. */
  readonly agent = input.required<Agent>();
  /** The element that scrolls its messages. */
  readonly log = input.required<HTMLElement>();

  private readonly document = inject(DOCUMENT);

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly bar = FIND_BAR;
  /** The latest request for the bar, with what had the focus then. Unset while it is closed. */
  protected readonly request = signal<{ opener: Element | null } | undefined>(undefined);
  protected readonly close = (): void => this.request.set(undefined);

  /** Opens the bar for Ctrl+F or Cmd+F. */
  onKey(event: KeyboardEvent): void {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey) return;
    if (!/^f$/i.test(event.key) || event.defaultPrevented) return;
    if (!this.agent().messages().length || this.log().closest('[inert]')) return;
    event.preventDefault();
    this.open();
  }

  protected open(): void {
    this.request.set({ opener: this.document.activeElement });
    // What is typed while the bar loads must not reach the composer.
    this.log().focus();
  }
}
