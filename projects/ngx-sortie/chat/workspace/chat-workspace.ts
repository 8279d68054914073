import { booleanAttribute, ChangeDetectionStrategy, Component, inject, input } from '@angular/core';
import type { Transcript } from 'ngx-sortie';
import { injectAgentOr } from '../shell/agent-input';
import { LazyOutlet, LazyView } from '../shell/lazy-view';
import { ChatSurface } from '../theme/surface';
import { onceItHasFiles } from './has-files';
import { Workspace } from './workspace';

const PANE = new LazyView(async () => (await import('./pane/pane')).Pane);

/** An agent's files: the open one with its versions, or else their list. */
@Component({
  selector: 'chat-workspace',
  imports: [LazyOutlet],
  template: `
    @if (!docked() || isNeeded()) {
      <ng-container [chatLazy]="pane" [inputs]="{ transcript: source(), isDocked: docked() }" />
    }
  `,
  styles: ':host { display: block; min-width: 0 }',
  providers: [
    {
      provide: Workspace,
      useFactory: (): Workspace =>
        inject(Workspace, { skipSelf: true, optional: true }) ?? new Workspace(),
    },
  ],
  hostDirectives: [ChatSurface],
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class ChatWorkspace {
  /** An agent or a subagent. Defaults to `injectAgent()`. */
  readonly transcript = input<Transcript>();
  /** Whether it is the pane of a `<chat>`, which shows only while a file is open. */
  readonly docked = input(false, { transform: booleanAttribute });

  protected readonly pane = PANE;
  protected readonly source = injectAgentOr(this.transcript);
  protected readonly isNeeded = onceItHasFiles(this.source);
}
