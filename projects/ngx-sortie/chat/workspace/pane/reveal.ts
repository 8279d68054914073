import { afterNextRender, type Injector } from '@angular/core';
import type { Message, Subagent, Transcript } from 'ngx-sortie';
import { DRAWN_LISTS } from '../../messages/drawn-lists';
import { CARD_FOLDS } from '../../subagent/subagent';
import type { FileVersion } from '../files/agent-file';

/** Opens the card that wrote a version, or finds the root's call, and takes the reader there. */
export function reveal(
  { call, subagent }: FileVersion,
  transcript: Transcript,
  within: ParentNode,
  injector: Injector,
): void {
  const cards: Subagent[] = [];
  for (let card = subagent ?? null; card; card = card.parent) cards.push(card);
  for (const card of cards) CARD_FOLDS.of(card).set({ isOpen: true, seen: [] });
  const holdsCard = (message: Message): boolean =>
    message.parts().some((part) => part.type === 'subagent' && cards.includes(part));
  const message = transcript.messages().find(holdsCard) ?? call?.message;

  const go = (): void => {
    const row = message && draw(message, within);
    const drawn = [...(row ?? within).querySelectorAll<HTMLElement>('[data-id]')];
    // An app's own view may draw no card, so the nearest thing around it will do.
    const target =
      (subagent ? cards : [call])
        .map((wanted) => drawn.find(({ dataset }) => dataset['id'] === wanted?.id))
        .find(Boolean)
        ?.querySelector('button') ?? row;
    target?.scrollIntoView({ block: 'center' });
    target?.focus({ preventScroll: true });
  };
  afterNextRender(go, { injector });
}

/** Has the list that holds a message draw it. */
function draw(message: Message, within: ParentNode): HTMLElement | undefined {
  for (const rows of within.querySelectorAll('chat-message-rows')) {
    const row = DRAWN_LISTS.get(rows)?.show(message);
    if (row) return row;
  }
  return undefined;
}
