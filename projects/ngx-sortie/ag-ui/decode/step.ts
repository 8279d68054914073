import type { Message, Metadata, ReasoningMessage, ToolMessage } from '@ag-ui/core';
import type { MessageData, PartData, PlanStep } from 'ngx-sortie';
import { tanStackOf } from '../wire/events';
import { jsonOrText } from '../wire/json';
import type { Child } from './child';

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
  child?: Child;
}

/** One reply of a model. The page shows it as one message; on the wire it is several. */
export class Step {
  /** The id of its assistant message. Reasoning comes first, under an id of its own. */
  wireId: string | undefined;
  text = '';
  reasoning = '';
  metadata: Metadata | undefined;
  encryptedValue: string | undefined;
  plan: readonly PlanStep[] | undefined;
  /** Whether its text or reasoning has begun and not ended. */
  isWriting = false;
  isFinal = false;

  readonly thoughts: ReasoningMessage[] = [];
  readonly calls: Call[] = [];
  readonly children: Child[] = [];

  constructor(readonly id: string) {}

  /** Whether more can be added. What follows a tool's result is the next reply. */
  get isOpen(): boolean {
    return !this.isFinal && !this.calls.some((call) => call.answer);
  }

  toMessageData(): MessageData {
    const parts: PartData[] = [];
    if (this.reasoning) parts.push({ type: 'reasoning', text: this.reasoning });
    if (this.text) parts.push({ type: 'text', text: this.text });
    if (this.plan) parts.push({ type: 'plan', steps: this.plan });
    for (const { id, name, json, editedJson = json } of this.calls) {
      parts.push({ type: 'tool-call', id, name, args: jsonOrText(editedJson || '{}') });
    }
    return { id: this.id, role: 'assistant', parts, model: tanStackOf(this)?.source?.model };
  }

  /** Its own messages for the next request. A call that was cut short is left out. */
  toWire(): Message[] {
    const calls = this.calls.filter((call) => call.isWhole);
    if (!this.text && calls.length === 0 && this.children.length === 0) return [];
    const toolCalls = calls.map(
      ({ id, name, json, editedJson, answer, metadata, encryptedValue }) => ({
        id,
        type: 'function' as const,
        function: { name, arguments: (answer && editedJson) || json || '{}' },
        metadata,
        encryptedValue,
      }),
    );
    const id = this.wireId ?? `${this.id}:reply`;
    return [
      ...this.thoughts,
      {
        id,
        role: 'assistant',
        content: this.text || (calls.length > 0 ? undefined : ''),
        toolCalls: calls.length > 0 ? toolCalls : undefined,
        metadata: this.metadata,
        encryptedValue: this.encryptedValue,
      },
      ...calls.flatMap(({ id: toolCallId, answer }): Message[] =>
        answer ? [{ id: `${id}:${toolCallId}`, role: 'tool', toolCallId, ...answer }] : [],
      ),
    ];
  }
}
