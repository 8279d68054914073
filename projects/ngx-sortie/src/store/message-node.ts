import { computed, signal, untracked, type WritableSignal } from '@angular/core';
import { dequal } from 'dequal/lite';
import type { Branch, MediaPart, Message, Part, PlanPart } from '../model/message';
import type { MessageStatus, Role } from '../model/values';
import type { MessageData, PartData } from '../transport/events';
import { sameItems } from './equality';
import { ReasoningNode, TextNode } from './streamed-text';
import type { SubagentNode } from './subagent-node';
import { ToolCallNode } from './tool-call-node';
import type { TranscriptNode } from './transcript-node';

type OwnPart = TextNode | ReasoningNode | ToolCallNode | MediaPart | PlanPart;

/** A message in the store. */
export class MessageNode implements Message {
  readonly status = signal<MessageStatus>('streaming');
  /** The subagents that this message dispatched. */
  readonly cards = signal<readonly SubagentNode[]>([]);
  /** The message as last given whole. */
  readonly data = signal<MessageData | undefined>(undefined);
  /** Whether the server has stored it. Until then it is a draft, which snapshots leave alone. */
  isFinal = false;

  private ownParts: WritableSignal<readonly OwnPart[]> | undefined;

  private views: Pick<Message, 'parts' | 'text' | 'model' | 'usage' | 'branch'> | undefined;

  constructor(
    public id: string,
    readonly role: Role,
    private readonly transcript: TranscriptNode,
  ) {}

  get parts(): Message['parts'] {
    return this.derive().parts;
  }

  get text(): Message['text'] {
    return this.derive().text;
  }

  get model(): Message['model'] {
    return this.derive().model;
  }

  get usage(): Message['usage'] {
    return this.derive().usage;
  }

  get branch(): Message['branch'] {
    return this.derive().branch;
  }

  get toolCalls(): ToolCallNode[] {
    if (this.data() && !this.ownParts) return [];
    return this.own().filter((part) => part.type === 'tool-call');
  }

  /** A stored message with no calls gets its parts only when they are first read. */
  private get own(): WritableSignal<readonly OwnPart[]> {
    if (this.ownParts) return this.ownParts;
    const own = (this.ownParts = signal<readonly OwnPart[]>([], { equal: sameItems }));
    untracked(() => this.writeParts(this.data()?.parts ?? []));
    return own;
  }

  append(type: 'text' | 'reasoning', offset: number, delta: string): void {
    if (this.isFinal || !delta) return;
    const part = this.textPart(type);
    if (part.append(offset, delta)) this.status.set('streaming');
    this.include(part);
  }

  appendArgs(id: string, name: string, offset: number, delta: string, done?: boolean): void {
    const call = this.toolCall(id, name);
    call.appendArgs(offset, delta, done);
    this.include(call);
  }

  /** Takes on the whole message, keeping the parts that are still in it. */
  write(data: MessageData): void {
    if (dequal(data, this.data())) return;
    const hasCalls = data.parts.some((part) => part.type === 'tool-call');
    if (this.ownParts || hasCalls) this.writeParts(data.parts);
    this.data.set(data);
  }

  /** Made on first use, since most messages of a long thread are never drawn. */
  private derive(): NonNullable<MessageNode['views']> {
    return (this.views ??= {
      parts: computed(() => this.withCards(), { equal: sameItems }),
      text: computed(
        () =>
          this.own()
            .find((part) => part.type === 'text')
            ?.text() ?? '',
      ),
      model: computed(() => this.data()?.model),
      usage: computed(() => this.data()?.usage),
      branch: computed(() => this.findBranch(), { equal: dequal }),
    });
  }

  private findBranch(): Branch | null {
    const versions = this.transcript.thread.versionsOf(this.id);
    return versions ? { index: versions.indexOf(this.id), count: versions.length } : null;
  }

  private writeParts(parts: readonly PartData[]): void {
    this.own.set(parts.map((part) => this.writePart(part)));
  }

  private writePart(data: PartData): OwnPart {
    switch (data.type) {
      case 'text':
      case 'reasoning': {
        const part = this.textPart(data.type);
        part.text.set(data.text);
        if (part.type === 'text' && data.type === 'text') part.citations.set(data.citations ?? []);
        return part;
      }
      case 'tool-call': {
        const call = this.toolCall(data.id, data.name);
        call.setArgs(data.args);
        return call;
      }
      default:
        return this.own().find((part) => dequal(part, data)) ?? data;
    }
  }

  private textPart(type: 'text' | 'reasoning'): TextNode | ReasoningNode {
    const known = this.own().find((part): part is TextNode | ReasoningNode => part.type === type);
    return known ?? (type === 'text' ? new TextNode() : new ReasoningNode());
  }

  private toolCall(id: string, name: string): ToolCallNode {
    const known = this.toolCalls.find((call) => call.id === id && call.name === name);
    return known ?? new ToolCallNode(id, name, this.transcript);
  }

  private include(part: OwnPart): void {
    if (!this.own().includes(part)) this.own.update((parts) => [...parts, part]);
  }

  /** A card takes the place of the call that started it. Cards without one go last. */
  private withCards(): readonly Part[] {
    const cards = this.cards();
    if (cards.length === 0) return this.own();
    const byCall = new Map(cards.map((card) => [card.toolCallId, card]));
    const placed = this.own().map((part) =>
      part.type === 'tool-call' ? (byCall.get(part.id) ?? part) : part,
    );
    return [...new Set([...placed, ...cards])];
  }
}
