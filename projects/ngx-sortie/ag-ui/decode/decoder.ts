import type { JsonPatch, TokenUsage } from '@ag-ui/core';
import { immutableJSONPatch } from 'immutable-json-patch';
import {
  toAgentError,
  toFinishReason,
  type Addressed,
  type AgentEvent,
  type Usage,
} from 'ngx-sortie';
import type { AgUiOptions } from '../options';
import { tanStackOf, type WireEvent } from '../wire/events';
import { fieldsOf, isRecord } from '../wire/json';
import { briefOf, Children } from './children';
import { ChunkExpander } from './chunks';
import { RunOutcome } from './run-outcome';
import { mergeSnapshot } from './snapshot';
import { Transcript, type Emit } from './transcript';

/** TanStack AI's first event on a logged run, which only opens the stream. */
const RUN_ACCEPTED = 'run.accepted';

/** Turns AG-UI events into the store's, and keeps the messages that they add up to. */
export class Decoder {
  readonly root: Transcript;
  readonly children: Children;
  outcome = new RunOutcome();
  /** The time of the last event, at which work that it ends is taken to have ended. */
  time: number | undefined;

  private runId: string | undefined;
  private usage: Usage | undefined;
  private chunks = new ChunkExpander();
  /** Streamed messages that are not an assistant's, such as an echo of the user's. */
  private readonly hidden = new Set<string>();
  private readonly activities = new Map<string, unknown>();
  private readonly events: AgentEvent[] = [];
  private readonly emit: Emit = (event) => this.events.push(event);

  constructor(
    private readonly options: Pick<AgUiOptions, 'followBackground' | 'cancelUrl'>,
    address?: Addressed,
  ) {
    this.root = new Transcript(this.emit, () => this.runId, address);
    this.children = new Children(this.root, this.emit, () => this.time);
  }

  /** The events for the store since the last call. */
  take(): AgentEvent[] {
    return this.events.splice(0);
  }

  beginRun(runId: string): void {
    this.runId = runId;
    this.outcome = new RunOutcome();
    this.chunks = new ChunkExpander();
    this.hidden.clear();
  }

  /** Throws if the event makes no sense here. */
  receive(wireEvent: WireEvent): void {
    const isAddressed = 'subagentRunId' in wireEvent && wireEvent.type !== 'SUBAGENT_STARTED';
    if (isAddressed) this.children.transcriptOf(wireEvent.subagentRunId);
    this.time = wireEvent.timestamp ?? this.time;
    for (const event of this.chunks.expand(wireEvent)) {
      this.apply(event);
      this.outcome.note(event);
    }
  }

  /** Takes stored events. One that makes no sense must not cost the rest of the thread. */
  replay(events: readonly WireEvent[]): void {
    const start = this.events.length;
    for (const event of events) {
      try {
        this.receive(event);
      } catch (error) {
        const message = `Skipped a stored event: ${toAgentError(error).message}.`;
        this.emit({ type: 'warning', message });
      }
    }
    // Custom events were meant for whoever was listening at the time.
    for (const event of this.events.splice(start)) if (event.type !== 'custom') this.emit(event);
  }

  private apply(event: WireEvent): void {
    switch (event.type) {
      case 'RUN_STARTED':
        return;
      case 'RUN_FINISHED':
        this.root.finishReply(toFinishReason(tanStackOf(event)?.finishReason));
        return this.addUsage(event.usage);
      case 'RUN_ERROR':
        return this.addUsage(event.usage);
      case 'MESSAGES_SNAPSHOT':
        return mergeSnapshot(event.messages, this.children);
      case 'SUBAGENT_STARTED':
        return this.children.start(event);
      case 'SUBAGENT_FINISHED':
        return this.children.get(event.subagentRunId).finish(event);
      case 'SUBAGENT_ERROR':
        return this.children.get(event.subagentRunId).fail(event);
      default:
        return this.write(event, this.children.transcriptOf(event.subagentRunId));
    }
  }

  private write(event: WireEvent, transcript: Transcript): void {
    switch (event.type) {
      case 'TEXT_MESSAGE_START': {
        if (event.role && event.role !== 'assistant') return void this.hidden.add(event.messageId);
        const step = transcript.stepFor(event.messageId);
        step.metadata ??= event.metadata;
        step.name ??= event.name;
        return;
      }
      case 'TEXT_MESSAGE_CONTENT':
        if (!this.hidden.has(event.messageId)) transcript.appendText(event.messageId, event.delta);
        return;
      case 'TEXT_MESSAGE_END':
        return transcript.endText(event.messageId);
      case 'REASONING_MESSAGE_CONTENT':
        return transcript.appendReasoning(event.messageId, event.delta);
      case 'REASONING_ENCRYPTED_VALUE': {
        const { subtype, entityId: id, encryptedValue } = event;
        const owner =
          subtype === 'tool-call'
            ? transcript.findCall(id)
            : (transcript.findStep(id) ?? transcript.thoughtFor(id).thought);
        if (owner) owner.encryptedValue = encryptedValue;
        return;
      }
      case 'TOOL_CALL_START':
        return transcript.startCall(event);
      case 'TOOL_CALL_ARGS':
        return transcript.appendArgs(event.toolCallId, event.delta);
      case 'TOOL_CALL_END':
        return transcript.appendArgs(event.toolCallId, '', true);
      case 'TOOL_CALL_RESULT': {
        const isError = tanStackOf(event)?.state === 'output-error';
        transcript.answerCall(event.toolCallId, event.content, isError);
        return this.noteBackgroundStart(event, transcript);
      }
      case 'STATE_SNAPSHOT':
        return transcript.setState(event.snapshot);
      case 'STATE_DELTA':
        return transcript.setState(patched(transcript.state, event.delta));
      case 'ACTIVITY_SNAPSHOT':
      case 'ACTIVITY_DELTA': {
        const old = this.activities.get(event.messageId);
        const value = 'patch' in event ? patched(old ?? {}, event.patch) : event.content;
        this.activities.set(event.messageId, value);
        return this.emit({
          type: 'custom',
          ...transcript.address,
          name: event.activityType,
          value,
        });
      }
      case 'CUSTOM':
        if (event.name === RUN_ACCEPTED) return;
        return this.emit({
          type: 'custom',
          ...transcript.address,
          name: event.name,
          value: event.value,
        });
      default:
    }
  }

  /** A background start is only a tool result. Its child gets a card if it can be followed. */
  private noteBackgroundStart(event: WireEvent<'TOOL_CALL_RESULT'>, parent: Transcript): void {
    const call = parent.findCall(event.toolCallId);
    if (!this.options.followBackground || !call || call.child) return;
    const { background, ...input } = fieldsOf(call.json);
    const id = background === true && fieldsOf(event.content)['subagentRunId'];
    if (typeof id !== 'string') return;
    const description = briefOf(call);
    this.emit({
      type: 'subagent',
      id,
      status: 'running',
      origin: {
        parentId: parent.address.subagentId,
        messageId: call.step.id,
        toolCallId: call.id,
        background: true,
        stopsAlone: this.options.cancelUrl !== undefined,
      },
      name: call.name,
      description,
      input: description === undefined ? input : undefined,
      startedAt: event.timestamp,
    });
  }

  /** Usage is not sent per child, so it is all the stream's own. */
  private addUsage(entries: readonly TokenUsage[] | undefined): void {
    if (!Array.isArray(entries)) return;
    for (const entry of entries.filter(isRecord)) {
      const count = (name: keyof Usage): number => Number(entry[name]) || 0;
      const old = this.usage ?? { inputTokens: 0, outputTokens: 0, totalTokens: 0 };
      const total = count('totalTokens') || count('inputTokens') + count('outputTokens');
      this.usage = {
        inputTokens: old.inputTokens + count('inputTokens'),
        outputTokens: old.outputTokens + count('outputTokens'),
        totalTokens: old.totalTokens + total,
      };
    }
    if (!this.usage) return;
    this.emit({ type: 'usage', ...this.root.address, key: 'thread', usage: this.usage });
  }
}

function patched(document: unknown, patch: JsonPatch): Record<string, unknown> {
  const result = immutableJSONPatch(document, patch);
  if (!isRecord(result)) throw new Error('its patch does not leave an object');
  return result;
}
