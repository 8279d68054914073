import { ChangeDetectionStrategy, Component, computed, inject, input, signal } from '@angular/core';
import { CHAT_STRINGS } from '../strings/strings';
import { ChatIcon } from '../theme/icon';
import type { AgentFile } from '../workspace/files/agent-file';
import { FileRow } from './file-row';

/** A row for each file. Those that the agent keeps for itself are folded away. */
@Component({
  selector: 'chat-file-list',
  imports: [ChatIcon, FileRow],
  template: `
    <ul>
      @for (file of products(); track file.path) {
        <li><chat-file-row [file]="file" /></li>
      }
    </ul>
    @if (internal().length; as count) {
      <button
        type="button"
        class="sortie-disclosure sortie-note"
        [attr.aria-expanded]="showsAll()"
        (click)="showsAll.set(!showsAll())"
      >
        {{ strings.internalFiles(count) }}<svg chatIcon="down" />
      </button>
      @if (showsAll()) {
        <ul>
          @for (file of internal(); track file.path) {
            <li><chat-file-row [file]="file" /></li>
          }
        </ul>
      }
    }
  `,
  styleUrl: './panel.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class FileList {
  /** The files, in order. */
  readonly files = input.required<readonly AgentFile[]>();

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly showsAll = signal(false);
  protected readonly products = computed(() => this.files().filter((file) => !file.isInternal));
  protected readonly internal = computed(() => this.files().filter((file) => file.isInternal));
}
