import type { Message } from 'ngx-sortie';

/** A list that can be asked to draw one of its messages. */
export interface MessageList {
  /** Draws the message, and returns its element. */
  show(message: Message): HTMLElement | undefined;
}

/** The list behind each `<chat-message-rows>`, by which code outside a card reaches its messages. */
export const DRAWN_LISTS = new WeakMap<Element, MessageList>();
