import type { Metadata, ToolCall, ToolMessage } from '@ag-ui/core';
import type { Addressed, AgentEvent, Answer, ToolResultData } from 'ngx-sortie';
import { toToolResult } from '../wire/content';
import type { WireEvent } from '../wire/events';
import { fieldsOf, jsonOrText } from '../wire/json';

/** Takes the events that translation yields. */
export type Emit = (event: AgentEvent) => void;

/** How the run or the child around some work has ended. */
export type Ending = 'complete' | 'suspended' | 'stopped' | 'unknown';

/** What a person did about a call that waited for them. Moving on without an answer cancels it. */
export type CallDecision = Exclude<Answer, { type: 'value' | 'error' }> | { type: 'cancel' };

/** A call's result as the wire has it. The id is the server's, where it gave one. */
export type CallResult = Pick<ToolMessage, 'content' | 'error' | 'metadata' | 'encryptedValue'> & {
  readonly id?: string;
};

/** What a model is told of a call with no result. Without one, a server would run the call. */
const STOPPED = 'The call was stopped before it returned.';
const UNKNOWN = 'The call may or may not have run: its result never arrived.';

/** One tool call: what the page is told of it, and what the server is sent. */
export class Call {
  /** Its id on the wire and in the page. */
  readonly id: string;
  /** The tool's name. */
  readonly name: string;

  private json = '';
  private isClosed = false;
  private extras: Pick<ToolCall, 'metadata' | 'encryptedValue'>;
  private decision: CallDecision | undefined;
  private result: CallResult | undefined;
  private isResultReal = false;

  constructor(
    start: Omit<WireEvent<'TOOL_CALL_START'>, 'type'>,
    /** Where the page shows it. */
    readonly place: Addressed & { readonly messageId: string },
    private readonly emit: Emit,
  ) {
    this.id = start.toolCallId;
    this.name = start.toolCallName;
    this.extras = { metadata: start.metadata };
  }

  /** Its arguments, as an approver may have edited them. */
  get args(): unknown {
    return this.decision?.type === 'edit' ? this.decision.args : jsonOrText(this.json || '{}');
  }

  /** Whether it has a result. */
  get isAnswered(): boolean {
    return this.result !== undefined;
  }

  /** Whether its result is a real one, and not one that stands in for a missing one. */
  get hasRun(): boolean {
    return this.isResultReal;
  }

  /** Whether it has neither a result nor a decision. */
  get isOpen(): boolean {
    return !this.result && !this.decision;
  }

  /** Whether a person has allowed it to run. */
  get isApproved(): boolean {
    return this.decision?.type === 'approve' || this.decision?.type === 'edit';
  }

  /** The id of its tool message, where the server gave one. */
  get resultId(): string | undefined {
    return this.result?.id;
  }

  /** Adds to its arguments. A resumed run may repeat whole ones, which add nothing. */
  appendArgs(delta: string, closes = false): void {
    if (this.isClosed && this.hasValidArgs) return;
    const offset = this.json.length;
    this.json += delta;
    this.isClosed = closes;
    // A call that closes with half of its JSON can be opened again.
    const done = closes && this.hasValidArgs;
    const { id: toolCallId, name } = this;
    this.emit({ type: 'tool-args', ...this.place, toolCallId, name, offset, delta, done });
  }

  /** Keeps what the server wants back with the call. */
  annotate(metadata: Metadata | undefined, encryptedValue = this.extras.encryptedValue): void {
    const merged = metadata ? { ...this.extras.metadata, ...metadata } : this.extras.metadata;
    this.extras = { metadata: merged, encryptedValue };
  }

  /** Keeps what the server wants back with the result. */
  annotateResult(extras: Pick<CallResult, 'id' | 'encryptedValue'>): void {
    this.result &&= { ...this.result, ...extras };
  }

  /** Notes a person's decision. One that keeps the tool from running shows at once. */
  decide(decision: CallDecision): void {
    this.decision = decision;
    const refusal = this.refusal;
    if (refusal) this.show(refusal);
  }

  /** Takes its result, and returns what the page now shows. */
  answer(result: CallResult): ToolResultData {
    this.appendArgs('', true);
    this.result = result;
    this.isResultReal = true;
    // A server may report a refusal as an ordinary result.
    const { error, content } = result;
    const status = error === undefined ? 'complete' : 'error';
    return this.show(this.refusal ?? { status, result: error ?? toToolResult(content) });
  }

  /** Gives it a result, if its run has ended without one. */
  settle(ending: Ending): void {
    const { decision, refusal } = this;
    if (this.result || (ending === 'suspended' && !refusal)) return;
    const mayHaveRun = !refusal && (ending === 'unknown' || this.isApproved);
    const error =
      decision?.type === 'reject' ? rejection(decision) : mayHaveRun ? UNKNOWN : STOPPED;
    this.result =
      decision?.type === 'respond' ? { content: decision.message } : { content: error, error };
    this.show(refusal ?? { status: mayHaveRun ? 'unknown' : 'stopped' });
  }

  /** The call for the next request, unless it was cut short. */
  toWire(): ToolCall | undefined {
    if (!this.isClosed) return undefined;
    // The server is sent the model's arguments until it has run the edited ones.
    const isEdited = this.result && this.decision?.type === 'edit';
    const json = isEdited ? JSON.stringify(this.args) : this.json || '{}';
    const call = { name: this.name, arguments: json };
    return { id: this.id, type: 'function', function: call, ...this.extras };
  }

  /** Its tool message for the next request, if it has a result. */
  toResultMessage(): ToolMessage | undefined {
    if (!this.result || !this.isClosed) return undefined;
    const { id = `${this.place.messageId}:${this.id}`, ...result } = this.result;
    return { id, role: 'tool', toolCallId: this.id, ...result };
  }

  private get hasValidArgs(): boolean {
    return typeof jsonOrText(this.json || '{}') !== 'string';
  }

  private get refusal(): ToolResultData | undefined {
    switch (this.decision?.type) {
      case 'reject':
        return { status: 'error', decision: 'reject', result: this.decision.reason || undefined };
      case 'respond':
        return { status: 'complete', decision: 'respond', result: this.decision.message };
      case 'cancel':
        return { status: 'stopped' };
      default:
        return undefined;
    }
  }

  private show(result: ToolResultData): ToolResultData {
    const edit = this.decision?.type === 'edit' && { decision: 'edit' as const, args: this.args };
    this.emit({ type: 'tool-result', ...this.place, toolCallId: this.id, ...edit, ...result });
    return result;
  }
}

/** The reason in a failed result, which servers often wrap as `{ error }`. */
export function errorIn(content: ToolMessage['content']): string {
  const { error } = fieldsOf(content);
  return typeof error === 'string' ? error : String(toToolResult(content));
}

/** What a model is told of a call that a person refused. */
export function rejection({ reason }: { reason?: string }): string {
  return reason ? `Rejected by the user: ${reason}` : 'Rejected by the user.';
}
