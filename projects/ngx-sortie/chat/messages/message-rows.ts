import {
  ChangeDetectionStrategy,
  Component,
  computed,
  effect,
  ElementRef,
  forwardRef,
  inject,
  input,
} from '@angular/core';
import type { Agent, Message } from 'ngx-sortie';
import { ChatMessage } from '../message/message';
import { DRAWN_LISTS, type MessageList } from './drawn-lists';
import type { MessageWindow } from './message-window';
import { toRows } from './rows';
import { selectedRows } from './selected-rows';

/** The messages that are drawn. An empty chat needs none of their views, so it is loaded lazily. */
@Component({
  selector: 'chat-message-rows',
  imports: [forwardRef(() => ChatMessage)],
  templateUrl: './message-rows.html',
  styles: `
    :host {
      display: block;
    }
    :host(:not(:first-child)),
    chat-message + chat-message:not(.carries-on) {
      margin-top: var(--_gap, 12px);
    }
  `,
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class MessageRows {
  /** The whole transcript. */
  readonly all = input.required<readonly Message[]>();
  /** The index of the first message that is drawn. */
  readonly start = input.required<number>();
  /** The messages that are drawn. */
  readonly items = input.required<readonly Message[]>();
  /** The index from which messages belong to a turn that is still going on. */
  readonly liveFrom = input.required<number>();
  /** The agent that the messages' actions go to. A subagent's messages have none. */
  readonly agent = input<Agent>();
  /** The list that these rows belong to. */
  readonly list = input.required<MessageList>();
  /** What decides which messages are drawn. */
  readonly window = input.required<MessageWindow<Message>>();

  protected readonly rows = computed(() => toRows(this.items()));

  constructor() {
    const host = inject<ElementRef<HTMLElement>>(ElementRef).nativeElement;
    effect(() => {
      DRAWN_LISTS.set(host, this.list());
      this.window().keepSelected(() => selectedRows(host));
    });
  }
}
