import type {
  AgentEvent,
  InterruptData,
  MessageData,
  PartData,
  State,
  SubagentEvent,
  ToolResultData,
} from 'ngx-sortie';
import { from, ReplaySubject } from 'rxjs';
import type { ScriptedServer } from './scripted-server';
import type { ScriptedToolCall } from './scripted-tool-call';

/** How a subagent is dispatched. */
export interface DispatchOptions {
  /** Its typed input. */
  readonly input?: unknown;
  /** It can go on after the run has ended. */
  readonly background?: boolean;
  /** Its `stop()` leaves the run going. */
  readonly stopsAlone?: boolean;
}

/** What a script can make the root agent or a subagent do. Each call takes effect at once. */
export abstract class ScriptedTranscript {
  private draft: { id: string; turn: number; parts: PartData[] } | undefined;
  private speaker: string | undefined;
  /** The id of the message that shows each component, by the component's id. */
  private readonly uiMessages = new Map<string, string>();

  /** @internal */
  protected constructor(
    /** @internal */ protected readonly server: ScriptedServer,
    private readonly subagentId: string | undefined,
    /** @internal */ protected readonly send: (event: AgentEvent) => void,
  ) {}

  /** Adds text to the message being written, or begins one. */
  stream(...deltas: string[]): this {
    for (const delta of deltas) this.append('text', delta);
    return this;
  }

  /** Adds reasoning to the message being written, or begins one. */
  reason(...deltas: string[]): this {
    for (const delta of deltas) this.append('reasoning', delta);
    return this;
  }

  /** Adds a whole part to the message being written, such as an image or a text with citations. */
  addPart(part: PartData): this {
    const { id, parts } = this.message();
    parts.push(part);
    const message: MessageData = { id, role: 'assistant', name: this.speaker, parts: [...parts] };
    this.send({ type: 'draft', subagentId: this.subagentId, message, status: 'streaming' });
    return this;
  }

  /** Ends the message being written, and signs those that follow with this name. */
  speakAs(name: string | undefined): this {
    this.endMessage();
    this.speaker = name;
    return this;
  }

  /** Passes the conversation to another agent, who speaks from then on. */
  handOff(to: string): this {
    return this.addPart({ type: 'handoff', to }).speakAs(to);
  }

  /** Starts a node's own model call, and returns what ends it with the text that it wrote. */
  step(name: string): (text?: string) => void {
    const { subagentId } = this.endMessage();
    const message = { id: this.server.nextId('message'), role: 'assistant' } as const;
    const write = (status: 'streaming' | 'complete', text?: string): void => {
      const parts = [{ type: 'step', name, text }] as const;
      this.send({ type: 'draft', subagentId, message: { ...message, parts }, status });
    };
    write('streaming');
    return (text) => write('complete', text);
  }

  /** Reports progress that belongs to no single call. */
  progress(value: unknown): this {
    this.send({ type: 'progress', subagentId: this.subagentId, value });
    return this;
  }

  /** Shows one of the app's components, or gives new props to the one with this id. */
  showUi(name: string, props: Readonly<Record<string, unknown>> = {}, id = name): this {
    const messageId = this.uiMessages.get(id) ?? this.message().id;
    this.uiMessages.set(id, messageId);
    this.send({ type: 'ui', subagentId: this.subagentId, messageId, id, name, props });
    return this;
  }

  /** Removes a component. Its id is its name, unless `showUi` was given another. */
  removeUi(id: string): this {
    const messageId = this.uiMessages.get(id);
    this.uiMessages.delete(id);
    if (messageId) this.send({ type: 'ui-removed', subagentId: this.subagentId, messageId, id });
    return this;
  }

  /** Ends the message being written. A tool's or a subagent's end also does. */
  endMessage(details: Pick<MessageData, 'model' | 'usage' | 'finishReason'> = {}): this {
    const { draft, subagentId } = this;
    this.draft = undefined;
    if (draft?.turn !== this.server.turn) return this;
    const { id, parts } = draft;
    const message: MessageData = { id, role: 'assistant', name: this.speaker, parts };
    this.send({ type: 'message', subagentId, message: { ...message, ...details } });
    return this;
  }

  /** Calls a tool, which runs until the script ends it. */
  callTool(name: string, args: unknown = {}): ScriptedToolCall {
    const { subagentId } = this;
    const { messageId, toolCallId } = this.writeCall(name, args);
    const end = (outcome: ToolResultData): void => {
      this.endMessage();
      this.send({ type: 'tool-result', subagentId, messageId, toolCallId, ...outcome });
    };
    const wait = { name, value: args, subagentId, toolCallId };
    return {
      id: toolCallId,
      finish: (result, details) => end({ status: 'complete', result, ...details }),
      fail: (message) => end({ status: 'error', result: message }),
      reject: (reason) => end({ status: 'error', result: reason, decision: 'reject' }),
      progress: (value) => this.send({ type: 'progress', subagentId, toolCallId, value }),
      runAgent: (agent) =>
        this.start(
          { id: this.server.nextId('subagent'), name: agent },
          { messageId, toolCallId, insideCall: true },
        ),
      requestApproval: (options) =>
        this.server.interrupt({ ...wait, ...options, kind: 'approval' }),
      runInBrowser: () => this.server.interrupt({ ...wait, kind: 'tool' }),
    };
  }

  /** Starts a subagent, which runs until the script ends it. */
  dispatch(name: string, description = '', options: DispatchOptions = {}): ScriptedSubagent {
    const { input, ...traits } = options;
    const id = this.server.nextId('subagent');
    const call = this.writeCall('task', { subagent_type: name, description });
    return this.start({ id, name, description, input }, { ...call, ...traits });
  }

  /** Asks a question of any shape, and returns the interrupt's id. End the run to suspend it. */
  interrupt(
    value: unknown,
    options: Pick<InterruptData, 'name' | 'description' | 'responseSchema' | 'group'> = {},
  ): string {
    const { subagentId } = this;
    return this.server.interrupt({ ...options, kind: 'question', value, subagentId });
  }

  /** Replaces the graph's state. */
  setState(state: State): this {
    this.send({ type: 'state', subagentId: this.subagentId, state });
    return this;
  }

  private start(
    details: Pick<SubagentEvent, 'id' | 'name' | 'description' | 'input'>,
    place: NonNullable<SubagentEvent['origin']>,
  ): ScriptedSubagent {
    const origin = { ...place, parentId: this.subagentId, restored: this.server.isRestoring };
    const parent = {
      id: this.subagentId,
      send: this.send,
      endMessage: () => void this.endMessage(),
    };
    const subagent = new ScriptedSubagent(details.id, this.server, parent, !!place.background);
    this.send({ type: 'subagent', status: 'running', origin, ...details });
    return subagent;
  }

  private message(): { id: string; parts: PartData[] } {
    const { turn } = this.server;
    if (this.draft?.turn !== turn) {
      this.draft = { id: this.server.nextId('message'), turn, parts: [] };
    }
    return this.draft;
  }

  private append(type: 'text' | 'reasoning', delta: string): void {
    const { id: messageId, parts } = this.message();
    const index = parts.findIndex((part) => part.type === type);
    const part = parts[index];
    const before = part?.type === type ? part.text : '';
    parts[part ? index : parts.length] = { type, text: before + delta };
    this.send({ type, subagentId: this.subagentId, messageId, offset: before.length, delta });
  }

  private writeCall(name: string, args: unknown): { messageId: string; toolCallId: string } {
    const { id: messageId, parts } = this.message();
    const call = { messageId, toolCallId: this.server.nextId('call') };
    const json = { offset: 0, delta: JSON.stringify(args), done: true };
    parts.push({ type: 'tool-call', id: call.toolCallId, name, args });
    this.send({ type: 'tool-args', subagentId: this.subagentId, name, ...call, ...json });
    return call;
  }
}

interface Parent {
  readonly id: string | undefined;
  send(event: AgentEvent): void;
  endMessage(): void;
}

/** A subagent that a script has dispatched. */
export class ScriptedSubagent extends ScriptedTranscript {
  private readonly end: (event: AgentEvent) => void;

  /** @internal */
  constructor(
    readonly id: string,
    server: ScriptedServer,
    parent: Parent,
    isBackground: boolean,
  ) {
    // A background subagent has a stream of its own, and a restored one waits to be loaded.
    const own = new ReplaySubject<AgentEvent>();
    const stored: AgentEvent[] = [];
    super(server, id, (event) => {
      if (isBackground) own.next(event);
      else if (server.isRestoring) stored.push(event);
      else parent.send(event);
    });
    server.transcripts.set(id, isBackground ? own : from(stored));
    server.placements.set(id, { parentId: parent.id, stream: isBackground ? own : undefined });
    this.end = (event) => {
      this.endMessage();
      if (isBackground) {
        own.next(event);
        return own.complete();
      }
      parent.endMessage();
      parent.send(event);
    };
  }

  /** Ends it with what it returns. */
  finish(result?: unknown): void {
    this.end({ type: 'subagent', id: this.id, status: 'complete', result });
  }

  /** Ends it with an error. Its parent goes on. */
  fail(message: string): void {
    this.end({ type: 'subagent', id: this.id, status: 'error', error: { message } });
  }
}
