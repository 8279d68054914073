import {
  ChangeDetectionStrategy,
  Component,
  computed,
  inject,
  input,
  linkedSignal,
} from '@angular/core';
import type { Media } from 'ngx-sortie';
import { injectImagePolicy } from 'ngx-sortie/markdown';
import { CHAT_STRINGS } from '../strings/strings';
import { ChatIcon } from '../theme/icon';
import { webAddress } from './web-address';

/** An image, if the app allows its host, or else a link to the file. */
@Component({
  selector: 'chat-media',
  imports: [ChatIcon],
  template: `
    @if (showsImage()) {
      <img
        referrerpolicy="no-referrer"
        [src]="media().url"
        [alt]="name()"
        (error)="showsImage.set(false)"
      />
    } @else {
      <a
        target="_blank"
        rel="noopener noreferrer"
        [attr.href]="href()"
        [attr.download]="href() && name()"
      >
        <svg chatIcon="file" /><span class="sortie-truncate">{{ name() }}</span>
        @if (address(); as address) {
          <small class="sortie-truncate">{{ address.host }}</small>
        }
      </a>
    }
  `,
  styleUrl: './media.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class ChatMedia {
  readonly media = input.required<Media>();

  private readonly strings = inject(CHAT_STRINGS);
  private readonly allowsImage = injectImagePolicy();
  private readonly isImage = computed(() => this.media().mimeType.startsWith('image/'));

  protected readonly showsImage = linkedSignal(
    () => this.isImage() && this.allowsImage(this.media().url),
  );
  protected readonly name = computed(
    () => this.media().name ?? this.strings[this.isImage() ? 'image' : 'file'],
  );
  protected readonly address = computed(() => webAddress(this.media().url));
  protected readonly href = computed(() =>
    this.media().url.startsWith('data:') ? this.media().url : this.address()?.href,
  );
}
