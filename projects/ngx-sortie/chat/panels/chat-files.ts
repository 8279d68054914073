import { ChangeDetectionStrategy, Component, computed, inject, input } from '@angular/core';
import type { Transcript } from 'ngx-sortie';
import { injectAgentOr } from '../shell/agent-input';
import { CHAT_STRINGS } from '../strings/strings';
import { ChatSurface } from '../theme/surface';
import { FileRow } from './file-row';
import { readFiles } from './virtual-file';

/** A Deep Agent's virtual files, live from its state, to view and download. Hidden while there are none. */
@Component({
  selector: 'chat-files',
  imports: [FileRow],
  template: `
    <p class="heading">
      <b>{{ strings.files }}</b>
    </p>
    <ul>
      @for (file of files(); track file.path) {
        <li><chat-file-row [file]="file" /></li>
      }
    </ul>
  `,
  styleUrl: './panel.css',
  hostDirectives: [ChatSurface],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { role: 'group', '[attr.aria-label]': 'strings.files', '[hidden]': '!files().length' },
})
export class ChatFiles {
  /** An agent or a subagent. Defaults to `injectAgent()`. */
  readonly transcript = input<Transcript>();

  private readonly source = injectAgentOr(this.transcript);
  private readonly stored = computed(() => this.source().state()['files']);

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly files = computed(() => readFiles(this.stored()));
}
