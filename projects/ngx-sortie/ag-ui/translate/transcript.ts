import type { Message, ReasoningMessage } from '@ag-ui/core';
import type { Addressed, FinishReason, MessageData } from 'ngx-sortie';
import { toUserMessage } from '../wire/content';
import { tanStackOf, type WireEvent } from '../wire/events';
import { Call, type CallResult, type Emit, type Ending } from './call';
import { Step, type Passage } from './step';

/** A reasoning message, and where the page shows it. */
interface Thought {
  readonly step: Step;
  readonly thought: ReasoningMessage;
  readonly passage: Passage;
}

/** The messages of the root or of one child: what the page is told, and what the server is sent. */
export class Transcript {
  private items: (Step | MessageData)[] = [];
  private turn: Step[] = [];
  private prompts: readonly MessageData[] = [];
  private readonly usedIds = new Set<string>();
  private readonly stepsByWireId = new Map<string, Step>();
  private readonly thoughts = new Map<string, Thought>();
  private readonly callsById = new Map<string, Call>();

  constructor(
    private readonly emit: Emit,
    /** The id of the run that is being read. */
    readonly runId: () => string | undefined,
    readonly address: Addressed = {},
  ) {}

  /** The steps of the current turn. */
  get steps(): readonly Step[] {
    return this.turn;
  }

  /** The calls of the current turn. */
  get calls(): Call[] {
    return this.turn.flatMap(({ calls }) => calls);
  }

  /** The ids of its messages in the page. */
  get messageIds(): string[] {
    return this.items.map(({ id }) => id);
  }

  /** Ids on the wire mean something within a turn: some servers use the same ones in each. */
  beginTurn(messages: readonly MessageData[]): void {
    this.prompts = messages;
    this.turn = [];
    this.stepsByWireId.clear();
    this.thoughts.clear();
    this.callsById.clear();
    for (const message of messages) this.add(message);
  }

  /** Adds a whole message that no model wrote. */
  add(message: MessageData): void {
    this.usedIds.add(message.id);
    this.items.push(message);
    this.emit({ type: 'message', ...this.address, message });
  }

  /** Takes a message out of the page and of later requests. */
  remove(messageId: string): void {
    this.items = this.items.filter(({ id }) => id !== messageId);
    this.turn = this.turn.filter(({ id }) => id !== messageId);
    for (const step of this.stepsByWireId.values()) if (step.id === messageId) step.isFinal = true;
    this.emit({ type: 'message-removed', ...this.address, messageId });
  }

  /** Which turn a user's message opened, if it is one of this transcript's. */
  turnOfPrompt(id: string): 'current' | 'past' | undefined {
    if (this.prompts.some((prompt) => prompt.id === id)) return 'current';
    return this.items.some((item) => !(item instanceof Step) && item.id === id)
      ? 'past'
      : undefined;
  }

  /** The current turn's step with this id on the wire. */
  findStep(wireId: string): Step | undefined {
    return this.stepsByWireId.get(wireId);
  }

  /** The current turn's latest call with this id. */
  findCall(id: string | undefined): Call | undefined {
    return id === undefined ? undefined : this.callsById.get(id);
  }

  /** The step that made a call. */
  stepOf(call: Call): Step | undefined {
    return this.turn.findLast(({ id }) => id === call.place.messageId);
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

  /** Adds to an assistant message's text. */
  appendText(wireId: string, delta: string): void {
    const step = this.stepFor(wireId);
    step.isWriting = true;
    if (delta) this.write(step, step.openText(), delta);
  }

  /** Marks an assistant message's text as whole. */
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

  /** Adds to a reasoning message. */
  appendReasoning(id: string, text: string): void {
    if (!text) return;
    const { step, thought, passage } = this.thoughtFor(id);
    thought.content += text;
    step.isWriting = true;
    this.write(step, passage, text);
  }

  /** A call that still waits is announced again on a resume. An answered id starts a new call. */
  startCall(event: Omit<WireEvent<'TOOL_CALL_START'>, 'type'>): Call {
    const { toolCallId: id, parentMessageId } = event;
    const known = this.findCall(id);
    if (known && !known.isAnswered) return known;
    const last = this.steps.at(-1);
    const step = !parentMessageId && last?.isOpen ? last : this.stepFor(parentMessageId || id);
    const call = new Call(event, { ...this.address, messageId: step.id }, this.emit);
    // A reply with no text names its model only on its calls.
    if (tanStackOf(event)) step.metadata ??= event.metadata;
    step.addCall(call);
    this.callsById.set(id, call);
    call.appendArgs('');
    return call;
  }

  /** Gives a call its result. TanStack AI names that by the id of the call's own message. */
  answerCall(call: Call, result: CallResult): void {
    const isOwnId = result.id && (result.id === call.resultId || !this.usedIds.has(result.id));
    const id = isOwnId ? result.id : undefined;
    if (id) this.usedIds.add(id);
    const shown = call.answer({ ...result, id });
    const step = this.stepOf(call);
    step?.childOf(call)?.receiveAnswer(shown);
    if (step?.calls.every(({ isAnswered }) => isAnswered)) this.commit(step);
  }

  /** Gives the page a step in its final form. */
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
      for (const call of step.calls) call.settle(ending);
      if (step.isFinal) continue;
      const isCutShort = ending === 'stopped' || ending === 'unknown';
      if (isCutShort && step.children.length === 0) this.markStopped(step);
      else this.commit(step);
    }
  }

  /** Its messages and its children's, for the next request. */
  toWire(tag = (message: Message): Message => message): Message[] {
    return this.items.flatMap((item) => {
      if (!(item instanceof Step)) return item.role === 'user' ? [toUserMessage(item)] : [];
      return [...item.toWire().map(tag), ...item.children.flatMap((child) => child.toWire())];
    });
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

  private addStep(id: string): Step {
    const step = new Step(id, this.runId());
    this.items.push(step);
    this.turn.push(step);
    return step;
  }

  private unique(wireId: string): string {
    const id = this.usedIds.has(wireId) ? `${wireId}:${this.usedIds.size}` : wireId;
    this.usedIds.add(id);
    return id;
  }
}
