import type {
  AssistantMessage,
  Message,
  Metadata,
  ReasoningMessage,
  ToolMessage,
} from '@ag-ui/core';
import type { FinishReason, MessageData, PartData, PlanStep } from 'ngx-sortie';
import { tanStackOf, type WireEvent } from '../wire/events';
import { jsonOrText } from '../wire/json';

/** How the run or the child around some work has ended. */
export type Ending = 'complete' | 'suspended' | 'stopped';

/** What a step needs of a child that it started. */
export interface StartedChild {
  readonly start: WireEvent<'SUBAGENT_STARTED'>;
  receiveAnswer(answer: unknown, isError: boolean): void;
  settle(ending: Ending): void;
  toWire(): Message[];
}

/** A tool call, as far as it has come. */
export interface Call {
  readonly id: string;
  readonly name: string;
  readonly step: Step;
  readonly metadata?: Metadata;
  json: string;
  isWhole: boolean;
  /** An approver's arguments. The server is sent the model's until it has run the call. */
  editedJson?: string;
  encryptedValue?: string;
  answer?: Pick<ToolMessage, 'content' | 'error'>;
  child?: StartedChild;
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

  get calls(): Call[] {
    return this.parts.filter((part) => 'json' in part);
  }

  /** The text of its assistant message. */
  get text(): string {
    return this.parts.map((part) => (isText(part) ? part.text : '')).join('');
  }

  /** Whether more can be added. What follows a tool's result is the next reply. */
  get isOpen(): boolean {
    return !this.isFinal && !this.calls.some((call) => call.answer);
  }

  addCall(call: Call): void {
    this.parts.push(call);
  }

  /** The passage that takes more text: the last part if that is text, or else a new one. */
  openText(): Passage {
    const last = this.parts.at(-1);
    return last && isText(last) ? last : this.addPassage('text');
  }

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

  toMessageData(): MessageData {
    const parts = this.parts.flatMap((part): PartData[] => {
      if ('type' in part) return part.text ? [{ type: part.type, text: part.text }] : [];
      const { id, name, json, editedJson = json } = part;
      return [{ type: 'tool-call', id, name, args: jsonOrText(editedJson || '{}') }];
    });
    if (this.plan) parts.push({ type: 'plan', steps: this.plan });
    const { id, name, runId, finishReason } = this;
    const model = tanStackOf(this)?.source?.model;
    const raw = this.toAssistantMessage();
    return { id, role: 'assistant', parts, name, runId, finishReason, model, raw };
  }

  /** Its own messages for the next request. A call that was cut short is left out. */
  toWire(): Message[] {
    const calls = this.calls.filter((call) => call.isWhole);
    if (!this.text && calls.length === 0 && this.children.length === 0) return [];
    const message = this.toAssistantMessage();
    const results = calls.flatMap(({ id: toolCallId, answer }): Message[] =>
      answer ? [{ id: `${message.id}:${toolCallId}`, role: 'tool', toolCallId, ...answer }] : [],
    );
    return [...this.thoughts, message, ...results];
  }

  private toAssistantMessage(): AssistantMessage {
    const toolCalls = this.calls
      .filter((call) => call.isWhole)
      .map(({ id, name, json, editedJson, answer, metadata, encryptedValue }) => ({
        id,
        type: 'function' as const,
        function: { name, arguments: (answer && editedJson) || json || '{}' },
        metadata,
        encryptedValue,
      }));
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
