import { ChangeDetectionStrategy, Component, input } from '@angular/core';
import { LazyOutlet, LazyView } from '../shell/lazy-view';
import { ChatSurface } from '../theme/surface';

/** The view of a value. */
export const VALUE_BODY: LazyView = new LazyView(
  async () => (await import('./value-body')).ValueBody,
);

/** Any value as what it is: text, fields, JSON, sources or images. Long text is folded. */
@Component({
  selector: 'chat-value',
  imports: [LazyOutlet],
  template: '<ng-container [chatLazy]="body" [inputs]="{ value: value() }" />',
  styles: `
    :host {
      display: block;
      min-width: 0;
      font-size: 0.8125rem;
      overflow-wrap: anywhere;
    }
  `,
  hostDirectives: [ChatSurface],
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class ChatValue {
  /** The value. JSON text is shown as the value that it holds. */
  readonly value = input.required<unknown>();

  protected readonly body = VALUE_BODY;
}
