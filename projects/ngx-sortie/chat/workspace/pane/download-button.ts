import { ChangeDetectionStrategy, Component, DOCUMENT, inject, input } from '@angular/core';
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
    // An opaque type, so that no browser shows a model's HTML under the page's origin.
    const blob = new Blob([bodyOf(this.chatDownload())], {
      type: 'application/octet-stream',
    });
    const link = this.document.createElement('a');
    link.href = URL.createObjectURL(blob);
    link.download = this.chatDownload().name;
    link.click();
    URL.revokeObjectURL(link.href);
  }
}
