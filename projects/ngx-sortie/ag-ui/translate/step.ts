import type { AssistantMessage, Message, Metadata, ReasoningMessage } from '@ag-ui/core';
import type { FinishReason, MessageData, PartData, PlanStep, ToolResultData } from 'ngx-sortie';
import { tanStackOf, type WireEvent } from '../wire/events';
import { Call, type Ending } from './call';

/** What a step needs of a child that it started. */
export interface StartedChild {
  readonly start: WireEvent<'SUBAGENT_STARTED'>;
  /** The call whose place its card takes. */
  readonly call: Call | undefined;
  receiveAnswer(answer: ToolResultData): void;
  settle(ending: Ending): void;
  toWire(): Message[];
}

/** Text or reasoning that was written without anything else in between. */
export interface Passage {
  readonly type: 'text' | 'reasoning';
  /** Unique in its step. */
  readonly id: string;
  text: string;
}

/** One reply of a model. The page shows it as one message; on the wire it is several. */
export class Step {
  /** The id of its assistant message. Reasoning comes first, under an id of its own. */
  wireId: string | undefined;
  name: string | undefined;
  finishReason: FinishReason | undefined;
  metadata: Metadata | undefined;
  encryptedValue: string | undefined;
  plan: readonly PlanStep[] | undefined;
  /** Whether its text or reasoning has begun and not ended. */
  isWriting = false;
  isFinal = false;

  readonly thoughts: ReasoningMessage[] = [];
  readonly children: StartedChild[] = [];

  /** Its passages and calls, in the order in which they were written. */
  private parts: (Passage | Call)[] = [];

  constructor(
    readonly id: string,
    private readonly runId: string | undefined,
  ) {}

  /** Its calls, in order. */
  get calls(): Call[] {
    return this.parts.filter((part) => part instanceof Call);
  }

  /** The text of its assistant message. */
  get text(): string {
    return this.parts.map((part) => (isText(part) ? part.text : '')).join('');
  }

  /** Whether more can be added. What follows a tool's result is the next reply. */
  get isOpen(): boolean {
    return !this.isFinal && !this.calls.some((call) => call.isAnswered);
  }

  /** The child that has taken a call's place. */
  childOf(call: Call): StartedChild | undefined {
    return this.children.find((child) => child.call === call);
  }

  /** Adds a call after what has been written. */
  addCall(call: Call): void {
    this.parts.push(call);
  }

  /** The passage that takes more text: the last part if that is text, or else a new one. */
  openText(): Passage {
    const last = this.parts.at(-1);
    return last && isText(last) ? last : this.addPassage('text');
  }

  /** Starts new text or reasoning after what has been written. */
  addPassage(type: Passage['type']): Passage {
    const passage: Passage = { type, id: String(this.parts.length), text: '' };
    this.parts.push(passage);
    return passage;
  }

  /** Takes the server's own version of the text, which does not say where the calls stood in it. */
  replaceText(text: string): void {
    const others = this.parts.filter((part) => !isText(part));
    const thoughts = others.filter((part) => 'type' in part);
    this.parts = [...thoughts, { type: 'text', id: 'whole', text }, ...this.calls];
  }

  /** The message as the page shows it. */
  toMessageData(): MessageData {
    const parts = this.parts.flatMap((part): PartData[] => {
      if ('type' in part) return part.text ? [{ type: part.type, text: part.text }] : [];
      return [{ type: 'tool-call', id: part.id, name: part.name, args: part.args }];
    });
    if (this.plan) parts.push({ type: 'plan', steps: this.plan });
    const { id, name, runId, finishReason } = this;
    const model = tanStackOf(this)?.source?.model;
    const raw = this.toAssistantMessage();
    return { id, role: 'assistant', parts, name, runId, finishReason, model, raw };
  }

  /** Its own messages for the next request. A call that was cut short is left out. */
  toWire(): Message[] {
    const message = this.toAssistantMessage();
    if (!this.text && !message.toolCalls && this.children.length === 0) return [];
    const results = this.calls.flatMap((call) => call.toResultMessage() ?? []);
    return [...this.thoughts, message, ...results];
  }

  private toAssistantMessage(): AssistantMessage {
    const toolCalls = this.calls.flatMap((call) => call.toWire() ?? []);
    return {
      id: this.wireId ?? `${this.id}:reply`,
      role: 'assistant',
      name: this.name,
      content: this.text || (toolCalls.length > 0 ? undefined : ''),
      toolCalls: toolCalls.length > 0 ? toolCalls : undefined,
      metadata: this.metadata,
      encryptedValue: this.encryptedValue,
    };
  }
}

function isText(part: Passage | Call): part is Passage {
  return 'type' in part && part.type === 'text';
}
