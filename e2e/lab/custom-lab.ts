import { ChangeDetectionStrategy, Component, signal } from '@angular/core';
import type { Media } from 'ngx-sortie';
import {
  Chat,
  ChatMessageActions,
  ChatPopup,
  ChatThreads,
  type AttachmentOptions,
  type Feedback,
  type FileTask,
  type Ratings,
} from 'ngx-sortie/chat';

/** Posts a file to an address that the test answers. */
async function post(path: string, file: File, { signal, onProgress }: FileTask): Promise<Response> {
  onProgress(0.4);
  const response = await fetch(path, { method: 'POST', body: file, signal });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** A chat with an app's own additions: file handlers, kept ratings, an action and a control. */
@Component({
  selector: 'lab-root',
  imports: [Chat, ChatMessageActions, ChatThreads],
  template: `
    <chat
      #chat
      [attachments]="attachments"
      [ratings]="ratings"
      [suggestions]="['What is the weather today?']"
      [(draft)]="draft"
      (feedback)="rate($event)"
    >
      <chat-threads />
      <button
        composer
        type="button"
        class="sortie-button"
        [attr.aria-pressed]="searches()"
        (click)="searches.set(!searches())"
      >
        Search the web
      </button>
      <ng-template chatMessageActions let-message>
        @if (message.role === 'assistant') {
          <button
            type="button"
            class="sortie-button sortie-quiet"
            (click)="draft.set('> ' + message.text()); chat.focus()"
          >
            Quote
          </button>
        }
      </ng-template>
    </chat>
  `,
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class CustomLab {
  protected readonly draft = signal('');
  protected readonly searches = signal(false);
  protected readonly ratings: Ratings = JSON.parse(localStorage['ratings'] ?? '{}');
  protected readonly attachments: AttachmentOptions = {
    handlers: [
      { accept: ['.docx'], handle: async (...args) => (await post('/convert', ...args)).text() },
      {
        accept: ['application/pdf'],
        minBytes: 5 * 2 ** 20,
        handle: async (...args): Promise<Media> => (await post('/upload', ...args)).json(),
      },
    ],
  };

  protected rate({ message, rating, runId, threadId }: Feedback): void {
    localStorage['ratings'] = JSON.stringify({ [message.id]: rating });
    localStorage['rated'] = JSON.stringify({ runId, threadId });
  }
}

/** The popup and nothing else. */
@Component({
  selector: 'lab-root',
  imports: [ChatPopup],
  template: '<chat-popup />',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class PopupLab {}
