import type { SubagentEvent } from 'ngx-sortie';
import type { Context } from './context';

/** A subagent, as the store is told of it. */
export interface Card {
  readonly id: string;
  /** The subagent whose transcript it stands in. Unset in the root's. */
  readonly parentId: string | undefined;
  readonly name: string;
  /** The message that it stands in. A reply can be stored under another id than it streamed. */
  readonly host: { readonly messageId: string };
  readonly toolCallId?: string;
  readonly background?: boolean;
  readonly insideCall?: boolean;
  /** Whether it was first seen in stored state, so that its transcript has to be fetched. */
  readonly restored: boolean;
}

export type CardChange = Omit<SubagentEvent, 'type' | 'id' | 'origin'>;

/** The cards of one thread. */
export class Cards {
  private readonly byId = new Map<string, Card>();

  constructor(private readonly context: Context) {}

  get(id: string | undefined): Card | undefined {
    return id === undefined ? undefined : this.byId.get(id);
  }

  /** Makes a card with an id that no other has, since providers reuse the ids of calls. */
  add(key: string, fields: Omit<Card, 'id'>): Card {
    const base = fields.parentId ? `${fields.parentId}/${key}` : key;
    let id = base;
    for (let count = 2; this.byId.has(id); count++) id = `${base}#${count}`;
    const card = { ...fields, id };
    this.byId.set(id, card);
    this.announce(card, { name: card.name });
    return card;
  }

  /** Says where a card goes as well. The store forgets a card while another branch is shown. */
  announce(card: Card, change: CardChange, restored = card.restored): void {
    const { id, parentId, host, toolCallId, background, insideCall } = card;
    const { messageId } = host;
    const origin = { parentId, messageId, toolCallId, background, insideCall, restored };
    const stopsAlone = background;
    this.context.emit({ type: 'subagent', id, origin: { ...origin, stopsAlone }, ...change });
  }

  update({ id }: Card, change: CardChange): void {
    this.context.emit({ type: 'subagent', id, ...change });
  }
}
