import type { AgentEvent, InterruptData, MessageData, PartData, State } from 'ngx-sortie';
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

  /** Ends the message being written. A tool's or a subagent's end also does. */
  endMessage(details: Pick<MessageData, 'model' | 'usage'> = {}): this {
    const { draft, subagentId } = this;
    this.draft = undefined;
    if (draft?.turn !== this.server.turn) return this;
    const message: MessageData = { id: draft.id, role: 'assistant', parts: draft.parts };
    this.send({ type: 'message', subagentId, message: { ...message, ...details } });
    return this;
  }

  /** Calls a tool, which runs until the script ends it. */
  callTool(name: string, args: unknown = {}): ScriptedToolCall {
    const { subagentId } = this;
    const { messageId, toolCallId } = this.writeCall(name, args);
    const end = (status: 'complete' | 'error', result: unknown): void => {
      this.endMessage();
      this.send({ type: 'tool-result', subagentId, messageId, toolCallId, status, result });
    };
    const wait = { name, value: args, subagentId, toolCallId };
    return {
      id: toolCallId,
      finish: (result) => end('complete', result),
      fail: (message) => end('error', message),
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
    const restored = this.server.isRestoring;
    const origin = { ...call, ...traits, parentId: this.subagentId, restored };
    const parent = {
      id: this.subagentId,
      send: this.send,
      endMessage: () => void this.endMessage(),
    };
    const subagent = new ScriptedSubagent(id, this.server, parent, traits.background ?? false);
    this.send({ type: 'subagent', id, status: 'running', origin, name, description, input });
    return subagent;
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
