import { ChangeDetectionStrategy, Component, inject, input } from '@angular/core';
import { ChatMedia } from '../parts/media';
import { CHAT_STRINGS } from '../strings/strings';
import { IconButton } from '../theme/icon-button';
import type { Attachments } from './attachments';

/** The composer's files, both those that are ready and those that are on their way. */
@Component({
  selector: 'chat-file-list',
  imports: [ChatMedia, IconButton],
  template: `
    <ul class="sortie-buttons">
      @for (file of attached().files(); track file) {
        <li>
          <chat-media [media]="file" />
          <button
            chatButton="close"
            [title]="strings.remove(file.name ?? strings.file)"
            (click)="attached().remove(file)"
          ></button>
        </li>
      }
      @for (pending of attached().pending(); track pending) {
        @let name = pending.file.name;
        <li>
          <div class="pending">
            <span class="sortie-truncate">{{ name }}</span>
            <progress
              [attr.aria-label]="strings.attaching(name)"
              [attr.value]="pending.progress()"
            ></progress>
          </div>
          <button
            chatButton="close"
            [title]="strings.remove(name)"
            (click)="attached().cancel(pending)"
          ></button>
        </li>
      }
    </ul>
  `,
  styleUrl: './file-list.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class AttachedFileList {
  /** The files to show. */
  readonly attached = input.required<Attachments>();

  protected readonly strings = inject(CHAT_STRINGS);
}
