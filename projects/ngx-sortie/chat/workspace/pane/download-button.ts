import { ChangeDetectionStrategy, Component, DOCUMENT, inject, input } from '@angular/core';
import { saveFile } from '../../export/save-file';
import { CHAT_STRINGS } from '../../strings/strings';
import { bodyOf, type VirtualFile } from '../files/virtual-file';

/** A button that saves a file. */
@Component({
  selector: 'button[chatDownload]',
  template: `
    <svg class="sortie-icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d="M12 4v11M7 11l5 5 5-5M5 20h14" />
    </svg>
  `,
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: {
    type: 'button',
    class: 'sortie-icon-button',
    '[attr.aria-label]': 'strings.downloadFile(chatDownload().path)',
    '(click)': 'download()',
  },
})
export class DownloadButton {
  /** The file to save. */
  readonly chatDownload = input.required<VirtualFile>();

  private readonly document = inject(DOCUMENT);

  protected readonly strings = inject(CHAT_STRINGS);

  protected download(): void {
    const file = this.chatDownload();
    // An opaque type, so that no browser shows a model's HTML under the page's origin.
    const content = new Blob([bodyOf(file)], { type: 'application/octet-stream' });
    saveFile(this.document, file.name, content);
  }
}
