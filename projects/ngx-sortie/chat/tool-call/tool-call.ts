import { ChangeDetectionStrategy, Component, input } from '@angular/core';
import type { ToolCall } from 'ngx-sortie';
import { LazyOutlet, LazyView } from '../shell/lazy-view';
import { ChatSurface } from '../theme/surface';

/** The view of a call. */
export const TOOL_CALL_BODY = new LazyView(
  async () => (await import('./tool-call-body')).ToolCallBody,
);

/** One tool call: a line that opens to its arguments and result. Its content goes below. */
@Component({
  selector: 'chat-tool-call',
  imports: [LazyOutlet],
  template: '<ng-container [chatLazy]="body" [inputs]="{ call: call() }" /><ng-content />',
  styles: ':host { display: block }',
  hostDirectives: [ChatSurface],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: {
    '[attr.data-id]': 'call().id',
    '[attr.data-name]': 'call().name',
    '[attr.data-status]': 'call().status()',
    '[attr.data-decision]': 'call().decision()',
  },
})
export class ChatToolCall {
  /** The call to show. */
  readonly call = input.required<ToolCall>();

  protected readonly body = TOOL_CALL_BODY;
}
