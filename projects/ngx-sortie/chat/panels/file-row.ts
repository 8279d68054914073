import {
  ChangeDetectionStrategy,
  Component,
  computed,
  DOCUMENT,
  inject,
  input,
  signal,
} from '@angular/core';
import { CHAT_STRINGS } from '../strings/strings';
import { ChatIcon } from '../theme/icon';
import { bodyOf, imageUrlOf, type VirtualFile } from './virtual-file';

const MAX_PREVIEW_LENGTH = 100_000;

/** One virtual file: its path, which opens a preview, and a download button. */
@Component({
  selector: 'chat-file-row',
  imports: [ChatIcon],
  templateUrl: './file-row.html',
  styleUrl: './file-row.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class FileRow {
  readonly file = input.required<VirtualFile>();

  private readonly document = inject(DOCUMENT);

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly isOpen = signal(false);
  protected readonly imageUrl = computed(() => imageUrlOf(this.file()));
  protected readonly preview = computed(() => this.file().content.slice(0, MAX_PREVIEW_LENGTH));

  protected download(): void {
    // An opaque type, so that no browser shows a model's HTML under the page's origin.
    const blob = new Blob([bodyOf(this.file())], { type: 'application/octet-stream' });
    const link = this.document.createElement('a');
    link.href = URL.createObjectURL(blob);
    link.download = this.file().name;
    link.click();
    URL.revokeObjectURL(link.href);
  }
}
