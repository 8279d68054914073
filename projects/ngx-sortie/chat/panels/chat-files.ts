import { ChangeDetectionStrategy, Component, inject, input } from '@angular/core';
import type { Transcript } from 'ngx-sortie';
import { LazyOutlet, LazyView } from '../shell/lazy-view';
import { CHAT_STRINGS } from '../strings/strings';
import { ChatSurface } from '../theme/surface';
import { injectFiles } from '../workspace/inject-files';

const FILE_LIST = new LazyView(async () => (await import('./file-list')).FileList);

/** A Deep Agent's virtual files, live, to view and download. Hidden while there are none. */
@Component({
  selector: 'chat-files',
  imports: [LazyOutlet],
  template: `
    <p class="heading">
      <b>{{ strings.files }}</b>
    </p>
    @if (files().length) {
      <ng-container [chatLazy]="list" [inputs]="{ files: files() }" />
    }
  `,
  styleUrl: './panel.css',
  hostDirectives: [ChatSurface],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: {
    role: 'group',
    '[attr.aria-label]': 'strings.files',
    '[hidden]': '!files().length',
  },
})
export class ChatFiles {
  /** An agent or a subagent. Defaults to `injectAgent()`. */
  readonly transcript = input<Transcript>();

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly list = FILE_LIST;
  protected readonly files = injectFiles(this.transcript);
}
