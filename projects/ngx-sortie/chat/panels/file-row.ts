import { ChangeDetectionStrategy, Component, computed, inject, input, signal } from '@angular/core';
import { CHAT_STRINGS } from '../strings/strings';
import { ChatIcon } from '../theme/icon';
import type { AgentFile } from '../workspace/files/agent-file';
import { DownloadButton } from '../workspace/pane/download-button';
import { FileView } from '../workspace/viewers/file-view';
import { Workspace } from '../workspace/workspace';

/** One file: its path, which opens it in the workspace or else in place, and a download button. */
@Component({
  selector: 'chat-file-row',
  imports: [ChatIcon, DownloadButton, FileView],
  template: `
    @let path = file().path;
    <div class="head">
      <button
        type="button"
        class="sortie-disclosure"
        [attr.aria-expanded]="hasPane() ? null : isOpen()"
        [attr.aria-current]="workspace?.openPath() === path || null"
        (click)="hasPane() ? workspace?.open(path) : isOpen.set(!isOpen())"
      >
        <svg chatIcon="file" />
        <span class="sortie-truncate" dir="ltr" [title]="path">{{ path }}</span>
        @if (!hasPane()) {
          <svg chatIcon="down" />
        }
      </button>
      <button
        type="button"
        [chatDownload]="file()"
        [title]="strings.downloadFile(file().path)"
      ></button>
    </div>
    @if (isOpen() && !hasPane()) {
      <chat-file-view
        role="group"
        tabindex="0"
        [attr.aria-label]="path"
        [file]="file()"
        [streaming]="file().status === 'writing'"
      />
    }
  `,
  styleUrl: './file-row.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class FileRow {
  /** The file to show. */
  readonly file = input.required<AgentFile>();

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly workspace = inject(Workspace, { optional: true });
  protected readonly isOpen = signal(false);
  protected readonly hasPane = computed(() => !!this.workspace?.find(this.file().path));
}
