import { ChangeDetectionStrategy, Component, DOCUMENT, inject, input, signal } from '@angular/core';
import type { Agent } from 'ngx-sortie';
import { CHAT_STRINGS } from '../strings/strings';
import { StatusMark } from '../theme/status-mark';
import { loadThread } from './load-thread';
import { saveFile } from './save-file';
import { threadToMarkdown } from './thread-to-markdown';

/** A button that saves the whole open thread as a Markdown file. */
@Component({
  selector: 'button[chatExport]',
  imports: [StatusMark],
  template: `
    @if (isBusy()) {
      <chat-status-mark status="running" />
    } @else {
      <svg class="sortie-icon" viewBox="0 0 24 24" aria-hidden="true">
        <path d="M12 4v11M7 11l5 5 5-5M5 20h14" />
      </svg>
    }
  `,
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: {
    type: 'button',
    class: 'sortie-icon-button',
    '[attr.aria-busy]': 'isBusy()',
    '[title]': 'strings.exportThread',
    '(click)': 'save()',
  },
})
export class ExportButton {
  /** The agent whose thread is saved. */
  readonly chatExport = input.required<Agent>();

  private readonly document = inject(DOCUMENT);

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly isBusy = signal(false);

  protected async save(): Promise<void> {
    if (this.isBusy()) return;
    const agent = this.chatExport();
    const threadId = agent.threadId();
    this.isBusy.set(true);
    await loadThread(agent).finally(() => this.isBusy.set(false));
    // The reader has opened another thread in the meantime.
    if (threadId && agent.threadId() !== threadId) return;

    const markdown = threadToMarkdown(agent, this.strings);
    const name = `${[this.strings.conversation, threadId].filter(Boolean).join(' ')}.md`;
    saveFile(this.document, name, new Blob([markdown], { type: 'text/markdown;charset=utf-8' }));
  }
}
