import { ChangeDetectionStrategy, Component, computed, forwardRef, input } from '@angular/core';
import type { Agent, Message } from 'ngx-sortie';
import { ChatMessage } from '../message/message';
import { toRows } from './rows';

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
  readonly agent = input<Agent>();

  protected readonly rows = computed(() => toRows(this.items()));
}
