import { Clipboard } from '@angular/cdk/clipboard';
import {
  afterRenderEffect,
  ChangeDetectionStrategy,
  Component,
  computed,
  inject,
  input,
  linkedSignal,
  output,
  viewChild,
  type ElementRef,
} from '@angular/core';
import type { Subagent } from 'ngx-sortie';
import { CHAT_STRINGS } from '../../strings/strings';
import { IconButton } from '../../theme/icon-button';
import { StatusMark } from '../../theme/status-mark';
import { Diff } from '../../tool-call/actions/diff';
import type { AgentFile, FileVersion } from '../files/agent-file';
import { FileView } from '../viewers/file-view';
import { DownloadButton } from './download-button';
import { VersionChoice } from './version-choice';

/** How far from the end, in pixels, a reader still counts as being there. */
const NEAR_END = 32;

/** One file with its tools: its versions, who wrote each, and how to look at them. */
@Component({
  selector: 'chat-open-file',
  imports: [Diff, DownloadButton, FileView, IconButton, StatusMark],
  templateUrl: './open-file.html',
  styleUrl: './open-file.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class OpenFile {
  /** The file to show. */
  readonly file = input.required<AgentFile>();
  /** The subagents that may have written versions that are not here yet. */
  readonly unloaded = input.required<readonly Subagent[]>();
  /** Emits a version whose call the reader wants to see. */
  readonly sought = output<FileVersion>();

  private readonly clipboard = inject(Clipboard);
  private readonly body = viewChild.required<ElementRef<HTMLElement>>('body');
  private isAtEnd = true;

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly choice = new VersionChoice(this.file);
  private readonly content = computed(() => this.choice.shown().content);
  protected readonly isCopied = linkedSignal({
    source: this.content,
    computation: () => false,
  });
  protected readonly isLoading = computed(() =>
    this.unloaded().some((subagent) => subagent.loadState() === 'loading'),
  );

  constructor() {
    afterRenderEffect(() => {
      const body = this.body().nativeElement;
      if (this.choice.shown().status === 'writing' && this.isAtEnd) {
        body.scrollTop = body.scrollHeight;
      }
    });
  }

  protected onScroll({ scrollHeight, scrollTop, clientHeight }: HTMLElement): void {
    this.isAtEnd = scrollHeight - scrollTop - clientHeight < NEAR_END;
  }

  protected copy(): void {
    this.isCopied.set(this.clipboard.copy(this.content()));
  }

  protected loadVersions(): void {
    for (const subagent of this.unloaded()) void subagent.load();
  }
}
