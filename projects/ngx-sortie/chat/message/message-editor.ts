import { ChangeDetectionStrategy, Component, computed, inject, input, output } from '@angular/core';
import type { Agent, Message } from 'ngx-sortie';
import { sendsOnEnter } from '../composer/enter-key';
import { CHAT_STRINGS } from '../strings/strings';
import { Autofocus } from '../theme/autofocus';
import { editDraftOf } from './turns';

/** Takes another version of a user's message. */
@Component({
  selector: 'chat-message-editor',
  imports: [Autofocus],
  template: `
    <textarea
      #field
      class="sortie-field"
      dir="auto"
      [attr.aria-label]="strings.editMessage"
      [chatAutofocus]="draft() === undefined"
      [value]="draft() ?? text()"
      (input)="keep(field.value)"
      (keydown)="onKey($event, field.value)"
    ></textarea>
    <div class="sortie-buttons">
      <button type="button" class="sortie-button sortie-quiet" (click)="close()">
        {{ strings.cancel }}
      </button>
      <button type="button" class="sortie-button sortie-primary" (click)="save(field.value)">
        {{ strings.send }}
      </button>
    </div>
  `,
  styles: `
    :host {
      display: grid;
      gap: 8px;
      justify-items: end;
    }
    textarea {
      padding: 9px 15px;
    }
  `,
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class MessageEditor {
  readonly agent = input<Agent>();
  readonly message = input.required<Message>();
  readonly text = input.required<string>();
  readonly saved = output<string>();
  readonly closed = output();

  protected readonly strings = inject(CHAT_STRINGS);
  /** What has been typed. The agent keeps it, so that it outlives this editor. */
  protected readonly draft = computed(() =>
    this.agent()?.drafts().get<string>(editDraftOf(this.message())),
  );

  protected onKey(event: KeyboardEvent, text: string): void {
    if (sendsOnEnter(event)) this.save(text);
    else if (event.key === 'Escape' && !event.isComposing) {
      event.stopPropagation();
      this.close();
    }
  }

  protected save(text: string): void {
    if (!text.trim()) return;
    this.keep(undefined);
    this.saved.emit(text);
    this.closed.emit();
  }

  protected close(): void {
    this.keep(undefined);
    this.closed.emit();
  }

  protected keep(text: string | undefined): void {
    this.agent()?.drafts().set(editDraftOf(this.message()), text);
  }
}
