import { ChangeDetectionStrategy, Component, inject, input, output } from '@angular/core';
import type { QueuedMessage } from 'ngx-sortie';
import { CHAT_STRINGS } from '../strings/strings';
import { ChatIcon } from '../theme/icon';
import { IconButton } from '../theme/icon-button';

/** The messages that wait for the run to end. */
@Component({
  selector: 'chat-queue',
  imports: [ChatIcon, IconButton],
  template: `
    @for (queued of queue(); track queued) {
      @let text = queued.message || queued.attachments?.[0]?.name || strings.file;
      <div role="listitem" class="sortie-note">
        <svg [chatIcon]="queued.isHeld() ? 'pause' : 'clock'" />
        <span class="sortie-truncate">{{ text }}</span>
        @if (queued.isHeld()) {
          {{ strings.held }}
        }
        <button
          chatButton="edit"
          [title]="strings.changeUnsent"
          (click)="queued.remove(); withdrawn.emit(queued)"
        ></button>
        <button chatButton="send" [title]="strings.sendNow" (click)="queued.send()"></button>
        <button
          chatButton="close"
          [title]="strings.remove(text.slice(0, 60))"
          (click)="queued.remove()"
        ></button>
      </div>
    }
  `,
  styles: `
    :host {
      display: block;
      max-height: 8rem;
      overflow-y: auto;
    }
    span {
      flex: 1;
      color: var(--_text);
    }
  `,
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { role: 'list', '[attr.aria-label]': 'strings.queued' },
})
export class Queue {
  readonly queue = input.required<readonly QueuedMessage[]>();
  /** Emits a message that the user took out of the queue to change it. */
  readonly withdrawn = output<QueuedMessage>();

  protected readonly strings = inject(CHAT_STRINGS);
}
