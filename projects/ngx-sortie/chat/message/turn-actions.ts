import { Clipboard } from '@angular/cdk/clipboard';
import { NgTemplateOutlet } from '@angular/common';
import {
  ChangeDetectionStrategy,
  Component,
  computed,
  effect,
  inject,
  input,
  output,
  signal,
  untracked,
} from '@angular/core';
import type { Agent, Message } from 'ngx-sortie';
import { ChatScroll } from '../scroll/scroll';
import { CHAT_STRINGS } from '../strings/strings';
import { IconButton } from '../theme/icon-button';
import { editDraftOf, Turns } from './turns';

/** The buttons under a user's message or a finished answer. */
@Component({
  selector: 'chat-turn-actions',
  imports: [IconButton, NgTemplateOutlet],
  templateUrl: './turn-actions.html',
  styleUrl: './turn-actions.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { '(pointerleave)': 'isCopied.set(false)', '(focusout)': 'isCopied.set(false)' },
})
export class TurnActions {
  readonly agent = input.required<Agent>();
  readonly message = input.required<Message>();
  readonly edit = output();

  private readonly clipboard = inject(Clipboard);
  private readonly scroll = inject(ChatScroll, { optional: true });

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly turns = inject(Turns, { optional: true });
  protected readonly isCopied = signal(false);
  protected readonly isLast = computed(() => this.agent().messages().at(-1) === this.message());

  constructor() {
    // An editor that was left open, by scrolling away or by a reload, opens again.
    effect(() => {
      const isOpen = this.agent().drafts().get(editDraftOf(this.message())) !== undefined;
      if (isOpen) untracked(() => this.edit.emit());
    });
  }

  protected change(): void {
    const submission = this.agent().withdraw(this.message());
    if (submission) this.turns?.withdrawn.next(submission);
  }

  protected switchTo(index: number): void {
    // The reader is comparing versions here, however long each is.
    this.scroll?.hold();
    void this.agent().switchBranch(this.message(), index);
  }

  protected copy(): void {
    this.isCopied.set(this.clipboard.copy(this.message().text()));
  }
}
