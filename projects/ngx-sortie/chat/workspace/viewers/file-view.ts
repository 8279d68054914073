import { ChangeDetectionStrategy, Component, computed, inject, input } from '@angular/core';
import { Markdown } from 'ngx-sortie/markdown';
import { LazyOutlet, LazyView } from '../../shell/lazy-view';
import { CHAT_STRINGS } from '../../strings/strings';
import { extensionOf } from '../files/paths';
import { imageUrlOf, type VirtualFile } from '../files/virtual-file';
import { Code } from './code';
import { kindOf } from './kinds';

const MAX_PREVIEW_LENGTH = 300_000;
const LIVE_TABLE_LENGTH = 16_384;
const PAGE = new LazyView(async () => (await import('./page')).Page);
const TABLE = new LazyView(async () => (await import('./table')).Table);

/** A file's content, as what it is. */
@Component({
  selector: 'chat-file-view',
  imports: [Code, LazyOutlet, Markdown],
  template: `
    @switch (kind()) {
      @case ('markdown') {
        <sortie-markdown [text]="text()" [streaming]="streaming()" />
      }
      @case ('table') {
        <ng-container [chatLazy]="table" [inputs]="{ text: tableText() }" />
      }
      @case ('page') {
        <ng-container [chatLazy]="page" [inputs]="{ html: file().content, name: file().name }" />
      }
      @case ('picture') {
        <img [src]="imageUrl()" [alt]="file().path" />
      }
      @case ('binary') {
        <p class="sortie-note">{{ strings.noFilePreview }}</p>
      }
      @default {
        <chat-code [text]="text()" [language]="language()" [streaming]="streaming()" />
      }
    }
    @if (isCut()) {
      <p class="sortie-note cut">{{ strings.filePreviewCut }}</p>
    }
  `,
  styles: `
    :host {
      display: block;
    }
    :host(:has(iframe)) {
      height: 100%;
    }
    img {
      display: block;
      max-width: 100%;
      margin-inline: auto;
      border-radius: calc(var(--_radius) * 0.6);
      background: #fff;
    }
    .cut {
      margin-top: 12px;
    }
  `,
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class FileView {
  /** The file to show. */
  readonly file = input.required<VirtualFile>();
  /** Whether to show its text in place of what that describes. */
  readonly asSource = input(false);
  /** Whether it is still being written. */
  readonly streaming = input(false);

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly page = PAGE;
  protected readonly table = TABLE;
  /** A page or a drawing can only be drawn whole, so its source shows while it is written. */
  protected readonly kind = computed(() => {
    const kind = kindOf(this.file());
    const isUnfinished = this.streaming() && (kind === 'page' || kind === 'picture');
    return this.asSource() || isUnfinished ? 'code' : kind;
  });
  protected readonly language = computed(() => extensionOf(this.file().path));
  protected readonly imageUrl = computed(() => imageUrlOf(this.file()));
  protected readonly text = computed(() => this.file().content.slice(0, MAX_PREVIEW_LENGTH));
  /** A table is parsed whole, so a long one is read again only as it doubles. */
  protected readonly tableText = computed(() => {
    const text = this.text();
    if (!this.streaming() || text.length < LIVE_TABLE_LENGTH) return text;
    return text.slice(0, 2 ** Math.floor(Math.log2(text.length)));
  });
  protected readonly isCut = computed(
    () =>
      ['markdown', 'table', 'code'].includes(this.kind()) &&
      this.file().content.length > MAX_PREVIEW_LENGTH,
  );
}
