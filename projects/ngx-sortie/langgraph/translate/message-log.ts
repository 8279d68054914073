import type { MessageData, Role } from 'ngx-sortie';
import { idAt, kindOf, type WireMessage } from '../wire/messages';
import type { Call, Calls } from './calls';
import { roleOf, toMessageData } from '../content/message';
import type { Draft, Drafts } from './drafts';
import type { Translation } from './translation';

/** A stored message that the reader sees. */
export interface Entry {
  readonly data: MessageData;
  calls: readonly Call[];
}

/** The stored messages of one transcript, kept in step with snapshots and with nodes' writes. */
export class MessageLog {
  /** Messages that belong elsewhere: inherited from the parent, or written by a subagent's node. */
  readonly hidden = new Set<string>();
  entries = new Map<string, Entry>();

  /** By id, the node of each message that an inline subgraph wrote and has not handed over yet. */
  private readonly provisional = new Map<string, string>();
  /** Drafts that were stored with no id, and go when a snapshot brings what they became. */
  private superseded: Draft[] = [];

  constructor(
    private readonly subagentId: string | undefined,
    private readonly calls: Calls,
    private readonly drafts: Drafts,
    private readonly translation: Translation,
    /** Whether a snapshot can be older than what is known, as in a replay. */
    private readonly mayBeBehind: () => boolean,
  ) {}

  knows(id: string): boolean {
    return this.entries.has(id) || this.hidden.has(id);
  }

  /** The id of the user message that began this message's turn, or the latest turn. */
  turnOf(messageId?: string): string | undefined {
    let turn: string | undefined;
    for (const { data } of this.entries.values()) {
      if (data.role === 'user') turn = data.id;
      if (data.id === messageId) break;
    }
    return turn;
  }

  /** The id of the message after this one, or of the first. */
  idAfter(messageId: string | null): string | undefined {
    const ids = [...this.entries.keys()];
    return ids[ids.indexOf(messageId ?? '') + 1];
  }

  /** Takes a snapshot of all messages. */
  replace(messages: readonly WireMessage[], { keepsNewer = false } = {}): void {
    const shown = messages.map((message, index) => this.show(message, idAt(message, index)));
    const data = shown.filter((each) => each !== undefined);
    const isEarlier = this.mayBeBehind() && this.isEarlier(data);

    const old = this.entries;
    if (!isEarlier) {
      this.entries = new Map(
        data.map((each) => [each.id, { data: each, calls: old.get(each.id)?.calls ?? [] }]),
      );
      for (const [id, entry] of old) {
        if ((keepsNewer || this.provisional.has(id)) && !this.knows(id)) {
          this.entries.set(id, entry);
        }
      }
      for (const draft of this.superseded.splice(0)) this.drafts.remove(draft);
      this.publish();
    }
    // The subgraph's own round is the one under way.
    if (this.provisional.size > 0) return;

    const lastId = data.at(-1)?.id;
    const passed: Call[] = [];
    for (const [index, message] of messages.entries()) {
      const entry = this.entries.get(shown[index]?.id ?? '');
      if (kindOf(message) === 'tool') this.calls.answer(message);
      if (entry?.data.role !== 'assistant') continue;
      const known = this.drafts.take(entry.data.id)?.calls ?? entry.calls;
      entry.calls = this.calls.commit(message, entry.data.id, known);
      if (entry.data.id !== lastId) passed.push(...entry.calls);
    }
    this.calls.abandon(passed);
    this.calls.expectStreams();
  }

  /** Takes what one node wrote, as LangGraph's message reducer would. */
  write(messages: readonly WireMessage[], node?: string): void {
    const size = this.entries.size;
    for (const { id } of messages.filter((each) => kindOf(each) === 'remove')) {
      this.entries.delete(id ?? '');
    }
    if (this.entries.size < size) this.publish();

    // A draft can only have become the last assistant message that its node wrote.
    const last = messages.findLast((message) => kindOf(message) === 'ai');
    for (const message of messages) {
      if (kindOf(message) === 'tool') this.calls.answer(message);
      else this.commit(message, message === last ? node : undefined);
    }
    if (last) this.calls.expectStreams();
  }

  /** Takes what a node of an inline subgraph wrote. Its prompts are not the user's. */
  writeInline(messages: readonly WireMessage[], node: string | undefined, outerNode: string): void {
    const own = messages.filter(
      (message) => roleOf(message) !== 'user' && kindOf(message) !== 'remove',
    );
    for (const { id } of own.filter(roleOf)) {
      if (id && !this.knows(id)) this.provisional.set(id, outerNode);
    }
    this.write(own, node);
  }

  /** Leaves it to snapshots whether the messages stay, of the subgraphs that have ended. */
  confirm(hasEnded: (node: string) => boolean): void {
    for (const [id, node] of this.provisional) if (hasEnded(node)) this.provisional.delete(id);
  }

  private commit(message: WireMessage, node: string | undefined): void {
    if (!message.id) {
      // The server gives it an id as it stores it, so it is left to the next snapshot.
      if (roleOf(message)) this.translation.needsSnapshot = true;
      const draft = this.drafts.take('', node);
      if (draft) this.superseded.push(draft);
      return;
    }
    const data = this.show(message, message.id);
    if (!data) return;

    const known = this.entries.get(data.id);
    let draft: Draft | undefined = this.drafts.take(data.id, node);
    if (draft?.task) this.drafts.discard(draft.task);
    if (draft && known && draft.id !== data.id) {
      this.drafts.remove(draft);
      draft = undefined;
    }
    this.translation.emit({
      type: 'message',
      subagentId: this.subagentId,
      message: data,
      replaces: draft?.id,
    });
    const calls =
      data.role === 'assistant'
        ? this.calls.commit(message, data.id, known?.calls ?? draft?.calls ?? [])
        : [];
    this.entries.set(data.id, { data, calls });
  }

  private show(message: WireMessage, fallbackId: string): MessageData | undefined {
    const id = message.id || fallbackId;
    const role: Role | undefined = this.hidden.has(id) ? undefined : roleOf(message);
    const data = role && toMessageData(message, id, role);
    // The thread stream strips the usage from stored messages.
    const usage = data?.usage ?? this.entries.get(id)?.data.usage;
    return data && usage ? { ...data, usage } : data;
  }

  /** Whether this is a state that the transcript has already grown past. */
  private isEarlier(snapshot: readonly MessageData[]): boolean {
    const ids = [...this.entries.keys()];
    return snapshot.length < ids.length && snapshot.every(({ id }, index) => id === ids[index]);
  }

  private publish(): void {
    const messages = [...this.entries.values()].map((entry) => entry.data);
    this.translation.emit({ type: 'messages', subagentId: this.subagentId, messages });
  }
}
