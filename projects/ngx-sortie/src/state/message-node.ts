import { computed, signal, untracked, type WritableSignal } from '@angular/core';
import { dequal } from 'dequal/lite';
import type { Branch, Message, Part, UiPart } from '../model/message';
import type { MessageStatus, Role } from '../model/values';
import type { AgentEvent } from '../transport/events';
import type { MessageData, PartData } from '../transport/message-data';
import { sameItems } from './equality';
import { createTextNode, type TextualNode } from './streamed-text';
import type { SubagentNode } from './subagent-node';
import { ToolCallNode } from './tool-call-node';
import type { TranscriptNode } from './transcript-node';
import type { UiNode } from './ui-node';

type TextEvent = Extract<AgentEvent, { type: 'text' | 'reasoning' }>;
type TextType = TextEvent['type'];
type OwnPart = TextualNode | ToolCallNode | Exclude<PartData, { type: TextType | 'tool-call' }>;

type Views = Omit<Message, 'id' | 'role' | 'status' | 'name'>;

/** A message in the store. */
export class MessageNode implements Message {
  readonly status = signal<MessageStatus>('streaming');
  /** The subagents that this message dispatched. */
  readonly cards = signal<readonly SubagentNode[]>([]);
  /** The app's components that stand after its own parts. */
  readonly components = signal<readonly UiNode[]>([]);
  /** The message as last given whole. */
  readonly data = signal<MessageData | undefined>(undefined);

  private isStored = false;
  private readonly firstRunId: string | undefined;
  private ownParts: WritableSignal<readonly OwnPart[]> | undefined;
  private speaker: Message['name'] | undefined;
  private views: Views | undefined;

  constructor(
    private currentId: string,
    readonly role: Role,
    private readonly transcript: TranscriptNode,
  ) {
    this.firstRunId = transcript.runId;
  }

  get id(): string {
    return this.currentId;
  }

  /** Whether the server has stored it. Until then, snapshots leave it alone. */
  get isFinal(): boolean {
    return this.isStored;
  }

  get name(): Message['name'] {
    // Made apart from the rest, since a view reads every message's name to count the speakers.
    return (this.speaker ??= computed(() => this.data()?.name));
  }

  get runId(): Message['runId'] {
    return this.derive().runId;
  }

  get finishReason(): Message['finishReason'] {
    return this.derive().finishReason;
  }

  get raw(): Message['raw'] {
    return this.derive().raw;
  }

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

  append({ type, partId, offset, delta }: TextEvent): void {
    if (this.isFinal || !delta) return;
    const known = this.textParts(type).find((part) => !partId || part.streamId === partId);
    const part = known ?? createTextNode(type, partId);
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

  /** Takes on the message as the server stored it, which can be under another id. */
  finalize(data: MessageData): void {
    this.write(data);
    this.currentId = data.id;
    this.isStored = true;
    this.status.set('complete');
  }

  /** Made on first use, since most messages of a long thread are never drawn. */
  private derive(): Views {
    return (this.views ??= {
      parts: computed(() => [...this.withCards(), ...this.uiParts()], { equal: sameItems }),
      text: computed(() =>
        this.textParts('text')
          .map((part) => part.text())
          .join('\n\n'),
      ),
      runId: computed(() => this.data()?.runId ?? this.firstRunId),
      finishReason: computed(() => this.data()?.finishReason),
      raw: computed(() => this.data()?.raw),
      model: computed(() => this.data()?.model),
      usage: computed(() => this.data()?.usage),
      branch: computed(() => this.findBranch(), { equal: dequal }),
    });
  }

  private uiParts(): UiPart[] {
    return this.components().map((node) => node.toPart(this.transcript.thread.definition));
  }

  private findBranch(): Branch | null {
    const versions = this.transcript.thread.versionsOf(this.id);
    return versions ? { index: versions.indexOf(this.id), count: versions.length } : null;
  }

  private writeParts(parts: readonly PartData[]): void {
    const unused = { text: this.textParts('text'), reasoning: this.textParts('reasoning') };
    this.own.set(parts.map((part) => this.writePart(part, unused)));
  }

  private writePart(data: PartData, unused: Record<TextType, TextualNode[]>): OwnPart {
    switch (data.type) {
      case 'text':
      case 'reasoning': {
        const part = unused[data.type].shift() ?? createTextNode(data.type);
        part.text.set(data.text);
        if (part.type === 'text' && data.type === 'text') part.citations.set(data.citations ?? []);
        return part;
      }
      case 'tool-call': {
        const call = this.toolCall(data.id, data.name);
        call.setArgs(data.args);
        if (data.outcome) call.end(data.outcome);
        return call;
      }
      default:
        return this.own().find((part) => dequal(part, data)) ?? data;
    }
  }

  private textParts(type: TextType): TextualNode[] {
    return this.own().filter((part): part is TextualNode => part.type === type);
  }

  private toolCall(id: string, name: string): ToolCallNode {
    const known = this.toolCalls.find((call) => call.id === id && call.name === name);
    return known ?? new ToolCallNode(id, name, this, this.transcript);
  }

  private include(part: OwnPart): void {
    if (!this.own().includes(part)) this.own.update((parts) => [...parts, part]);
  }

  /** A card takes the place of the call that started it. Cards without one go last. */
  private withCards(): readonly Part[] {
    const cards = this.cards().filter((card) => !card.isInsideCall);
    if (cards.length === 0) return this.own();
    const byCall = new Map(cards.map((card) => [card.toolCallId, card]));
    const placed = this.own().map((part) =>
      part.type === 'tool-call' ? (byCall.get(part.id) ?? part) : part,
    );
    return [...new Set([...placed, ...cards])];
  }
}
