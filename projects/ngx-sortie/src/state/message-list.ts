import { signal } from '@angular/core';
import type { MessageStatus, Role } from '../model/values';
import type { MessageData } from '../transport/message-data';
import { sameItems } from './equality';
import { MessageNode } from './message-node';
import type { ToolCallNode } from './tool-call-node';
import type { TranscriptNode } from './transcript-node';

/** The ordered messages of one transcript. */
export class MessageList {
  readonly all = signal<readonly MessageNode[]>([], { equal: sameItems });

  private readonly byId = new Map<string, MessageNode>();
  private readonly removed = new WeakSet<object>();

  constructor(private readonly transcript: TranscriptNode) {}

  get(id: string): MessageNode | undefined {
    return this.byId.get(id);
  }

  /** The message with this id, added at the end if it is new. */
  ensure(id: string, role: Role = 'assistant'): MessageNode {
    const known = this.byId.get(id);
    if (known) return known;
    const message = this.create(id, role);
    this.all.update((messages) => [...messages, message]);
    return message;
  }

  /** Providers reuse call ids, so without a message the latest call is meant. */
  findCall(id: string, messageId?: string): ToolCallNode | undefined {
    const callIn = (message?: MessageNode): ToolCallNode | undefined =>
      message?.toolCalls.find((call) => call.id === id);
    return callIn(messageId === undefined ? this.all().findLast(callIn) : this.get(messageId));
  }

  hasRemoved(message: object): boolean {
    return this.removed.has(message);
  }

  draft(data: MessageData, status: MessageStatus, after?: string | null): void {
    const message = this.ensure(data.id, data.role);
    if (message.isFinal) return;
    if (after !== undefined) {
      const others = this.all().filter((each) => each !== message);
      this.all.set(others.toSpliced(others.findIndex(({ id }) => id === after) + 1, 0, message));
    }
    message.write(data);
    message.status.set(status);
  }

  commit(data: MessageData, replaces?: string): void {
    const draft = replaces === undefined ? undefined : this.byId.get(replaces);
    if (draft && draft.id !== data.id) {
      if (this.byId.has(data.id)) this.remove(draft.id);
      else this.rename(draft, data.id);
    }
    this.ensure(data.id, data.role).finalize(data);
  }

  /** Makes the final messages exactly these. A draft stays behind the message it followed. */
  commitAll(snapshot: readonly MessageData[]): void {
    const kept = new Set(snapshot.map((data) => data.id));
    const followers = new Map<string | null, MessageNode[]>();
    const live: MessageNode[] = [];
    let anchor: string | null = null;
    for (const message of this.all()) {
      if (message.isFinal || kept.has(message.id)) anchor = message.id;
      else if (anchor === null || kept.has(anchor)) {
        followers.set(anchor, [...(followers.get(anchor) ?? []), message]);
      } else if (['streaming', 'sending', 'unsent'].includes(message.status())) live.push(message);
    }

    const next = followers.get(null) ?? [];
    // Drafts that precede everything final were written after a snapshot that is only now arriving.
    if (anchor === null) live.unshift(...next.splice(0));
    for (const data of snapshot) {
      // A summary can take over the id of a message that it replaces.
      const known = this.byId.get(data.id);
      const message = known?.role === data.role ? known : this.create(data.id, data.role);
      message.finalize(data);
      next.push(message, ...(followers.get(data.id) ?? []));
    }
    this.keepOnly([...new Set([...next, ...live])]);
  }

  remove(id: string, andLater = false): void {
    const all = this.all();
    const index = all.findIndex((message) => message.id === id);
    if (index >= 0) this.keepOnly(all.toSpliced(index, andLater ? Infinity : 1));
  }

  keepOnly(messages: readonly MessageNode[]): void {
    const kept = new Set(messages);
    for (const message of this.all()) {
      if (kept.has(message)) continue;
      this.removed.add(message);
      if (this.byId.get(message.id) === message) this.byId.delete(message.id);
      message.cards().forEach((card) => card.detach());
    }
    this.all.set(messages);
  }

  private create(id: string, role: Role): MessageNode {
    const message = new MessageNode(id, role, this.transcript);
    this.byId.set(id, message);
    return message;
  }

  private rename(message: MessageNode, id: string): void {
    this.byId.delete(message.id);
    this.byId.set(id, message);
  }
}
