import type { Message, ReasoningMessage, ToolMessage } from '@ag-ui/core';
import type { Addressed, AgentEvent, FinishReason, MessageData, State } from 'ngx-sortie';
import { toToolResult, toUserMessage } from '../wire/content';
import type { WireEvent } from '../wire/events';
import { fieldsOf } from '../wire/json';
import { Step, type Call, type Ending, type Passage } from './step';

/** Takes the events that decoding yields. */
export type Emit = (event: AgentEvent) => void;

/** A reasoning message, and where the page shows it. */
interface Thought {
  readonly step: Step;
  readonly thought: ReasoningMessage;
  readonly passage: Passage;
}

/** Without an answer, a server would run a stopped call on the next request. */
const STOPPED = 'The call was stopped before it returned.';

/** The messages of the root or of one child: what the page is told, and what the server is sent. */
export class Transcript {
  state: State = {};
  readonly items: (Step | MessageData)[] = [];
  /** The steps of the current turn. */
  steps: Step[] = [];

  private prompts: readonly MessageData[] = [];
  private readonly usedIds = new Set<string>();
  private readonly stepsByWireId = new Map<string, Step>();
  private readonly thoughts = new Map<string, Thought>();
  private readonly calls = new Map<string, Call>();

  constructor(
    private readonly emit: Emit,
    /** The id of the run that is being read. */
    readonly runId: () => string | undefined,
    readonly address: Addressed = {},
  ) {}

  /** Ids on the wire mean something within a turn: some servers use the same ones in each. */
  beginTurn(messages: readonly MessageData[]): void {
    this.prompts = messages;
    this.steps = [];
    this.stepsByWireId.clear();
    this.thoughts.clear();
    this.calls.clear();
    for (const message of messages) {
      this.usedIds.add(message.id);
      this.items.push(message);
      this.emit({ type: 'message', message });
    }
  }

  /** Whether this is the id of a user's message in an earlier turn. */
  isPastPrompt(id: string): boolean {
    const isIt = (item: Step | MessageData): boolean => !(item instanceof Step) && item.id === id;
    return this.usedIds.has(id) && !this.prompts.some(isIt) && this.items.some(isIt);
  }

  findStep(wireId: string): Step | undefined {
    return this.stepsByWireId.get(wireId);
  }

  findCall(id: string | undefined): Call | undefined {
    return id === undefined ? undefined : this.calls.get(id);
  }

  /** The step that takes more of this assistant message. */
  stepFor(wireId: string): Step {
    const known = this.findStep(wireId);
    if (known?.isOpen) return known;
    const last = this.steps.at(-1);
    const id = this.unique(wireId);
    const step = last?.isOpen && last.wireId === undefined ? last : this.addStep(id);
    step.wireId = id;
    this.stepsByWireId.set(wireId, step);
    return step;
  }

  appendText(wireId: string, delta: string): void {
    const step = this.stepFor(wireId);
    step.isWriting = true;
    if (delta) this.write(step, step.openText(), delta);
  }

  endText(wireId: string): void {
    const step = this.findStep(wireId);
    if (!step) return;
    step.isWriting = false;
    this.emit({ type: 'message-end', ...this.address, messageId: step.id });
  }

  /** Notes why the model ended its latest reply. */
  finishReply(reason: FinishReason | undefined): void {
    const step = this.steps.at(-1);
    if (step && !step.isFinal) step.finishReason ??= reason;
  }

  /** The reasoning message with this id, and the step that shows it. */
  thoughtFor(id: string): Thought {
    const known = this.thoughts.get(id);
    if (known?.step.isOpen) return known;
    const last = this.steps.at(-1);
    const thought: ReasoningMessage = { id: this.unique(id), role: 'reasoning', content: '' };
    const isLastBlank = last?.isOpen && !last.text && !last.calls.length && !last.children.length;
    const step = isLastBlank ? last : this.addStep(thought.id);
    step.thoughts.push(thought);
    const added = { step, thought, passage: step.addPassage('reasoning') };
    this.thoughts.set(id, added);
    return added;
  }

  appendReasoning(id: string, text: string): void {
    if (!text) return;
    const { step, thought, passage } = this.thoughtFor(id);
    thought.content += text;
    step.isWriting = true;
    this.write(step, passage, text);
  }

  /** A call that still waits is announced again on a resume. An answered id starts a new call. */
  startCall(event: Omit<WireEvent<'TOOL_CALL_START'>, 'type'>): void {
    const { toolCallId: id, toolCallName: name, parentMessageId, metadata } = event;
    const known = this.findCall(id);
    if (known && !known.answer) return;
    const last = this.steps.at(-1);
    const step = !parentMessageId && last?.isOpen ? last : this.stepFor(parentMessageId || id);
    const call: Call = { id, name, step, metadata, json: '', isWhole: false };
    step.metadata ??= metadata;
    step.addCall(call);
    this.calls.set(id, call);
    this.appendArgs(id, '');
  }

  appendArgs(toolCallId: string, delta: string, done = false): void {
    const call = this.requireCall(toolCallId);
    if (call.isWhole) return;
    const { name, step, json } = call;
    call.json += delta;
    call.isWhole = done;
    const at = { ...this.address, messageId: step.id, toolCallId };
    this.emit({ type: 'tool-args', ...at, name, offset: json.length, delta, done });
  }

  answerCall(id: string, content: ToolMessage['content'], isError = false): void {
    this.appendArgs(id, '', true);
    const call = this.requireCall(id);
    // A refusal stays one, in the user's words. A server may report it as an ordinary result.
    const refusal = call.answer?.error;
    if (refusal && (isError || refusal !== STOPPED)) return;
    const { error } = isError ? fieldsOf(content) : {};
    const result = typeof error === 'string' ? error : toToolResult(content);
    call.answer = { content, error: isError ? String(result) : undefined };
    this.emitResult(call, isError ? 'error' : 'complete', result);
    call.child?.receiveAnswer(result, isError);
    if (call.step.calls.every(({ answer }) => answer)) this.commit(call.step);
  }

  /** Shows the arguments that an approver chose. */
  editCall(id: string, args: unknown): void {
    const call = this.requireCall(id);
    call.editedJson = JSON.stringify(args);
    this.commit(call.step);
  }

  setState(state: State): void {
    this.state = state;
    this.emit({ type: 'state', ...this.address, state });
  }

  commit(step: Step): void {
    step.isFinal = true;
    const message = step.toMessageData();
    if (message.parts.length + step.children.length === 0) return;
    this.emit({ type: 'message', ...this.address, message });
  }

  /** Leaves nothing running. Only a suspended run keeps its unanswered calls. */
  settle(ending: Ending): void {
    for (const step of this.steps) {
      for (const child of step.children) child.settle(ending);
      for (const call of step.calls) {
        if (call.answer || ending === 'suspended') continue;
        call.answer = { content: STOPPED, error: STOPPED };
        this.emitResult(call, 'stopped');
      }
      if (step.isFinal) continue;
      if (ending === 'stopped' && step.children.length === 0) this.markStopped(step);
      else this.commit(step);
    }
  }

  /** Its messages and its children's, for the next request. */
  toWire(tag = (message: Message): Message => message): Message[] {
    return this.items.flatMap((item) =>
      item instanceof Step
        ? [...item.toWire().map(tag), ...item.children.flatMap((child) => child.toWire())]
        : [toUserMessage(item)],
    );
  }

  private write(step: Step, passage: Passage, delta: string): void {
    const { type, id: partId, text } = passage;
    passage.text += delta;
    this.emit({ type, ...this.address, messageId: step.id, partId, offset: text.length, delta });
  }

  private markStopped(step: Step): void {
    if (step.text && !step.isWriting) return this.commit(step);
    step.isFinal = true;
    const message = step.toMessageData();
    // A child's drafts are marked when the child is.
    if (this.address.subagentId === undefined && message.parts.length > 0) {
      this.emit({ type: 'draft', message, status: 'stopped' });
    }
  }

  private emitResult(call: Call, status: 'complete' | 'error' | 'stopped', result?: unknown): void {
    const at = { ...this.address, messageId: call.step.id, toolCallId: call.id };
    this.emit({ type: 'tool-result', ...at, status, result });
  }

  private requireCall(id: string): Call {
    const call = this.findCall(id);
    if (!call) throw new Error(`tool call ${id} has not been started`);
    return call;
  }

  private addStep(id: string): Step {
    const step = new Step(id, this.runId());
    this.items.push(step);
    this.steps.push(step);
    return step;
  }

  private unique(wireId: string): string {
    const id = this.usedIds.has(wireId) ? `${wireId}:${this.usedIds.size}` : wireId;
    this.usedIds.add(id);
    return id;
  }
}
