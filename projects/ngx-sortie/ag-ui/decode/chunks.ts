import type { WireEvent } from '../wire/events';

type Chunk = WireEvent<'TEXT_MESSAGE_CHUNK' | 'REASONING_MESSAGE_CHUNK' | 'TOOL_CALL_CHUNK'>;

/** Turns the `*_CHUNK` shorthand into the start, content and end events that it stands for. */
export class ChunkExpander {
  /** What each transcript is writing. A chunk without an id continues it. */
  private readonly open = new Map<string | undefined, { type: Chunk['type']; id: string }>();
  /** Calls can interleave, so one ends when its transcript turns to something other than calls. */
  private readonly calls = new Map<string | undefined, Set<string>>();

  expand(event: WireEvent): WireEvent[] {
    switch (event.type) {
      case 'TEXT_MESSAGE_CHUNK':
      case 'REASONING_MESSAGE_CHUNK':
        return this.expandMessage(event);
      case 'TOOL_CALL_CHUNK':
        return this.expandCall(event);
      case 'RUN_FINISHED':
        return [...[...this.open.keys()].flatMap((owner) => this.close(owner)), event];
      case 'TOOL_CALL_RESULT':
      case 'SUBAGENT_FINISHED':
        return [...this.close(event.subagentRunId), event];
      default:
        return [event];
    }
  }

  private expandMessage(chunk: Exclude<Chunk, { type: 'TOOL_CALL_CHUNK' }>): WireEvent[] {
    const { subagentRunId, delta = '', metadata } = chunk;
    const open = this.open.get(subagentRunId);
    const messageId = this.idOf(chunk, chunk.messageId);
    const isNew = open?.type !== chunk.type || open.id !== messageId;
    const events = isNew ? this.close(subagentRunId) : [];
    this.open.set(subagentRunId, { type: chunk.type, id: messageId });

    const at = { subagentRunId, messageId };
    if (chunk.type === 'REASONING_MESSAGE_CHUNK') {
      return [...events, { type: 'REASONING_MESSAGE_CONTENT', ...at, delta }];
    }
    if (isNew) events.push({ type: 'TEXT_MESSAGE_START', ...at, role: chunk.role, metadata });
    return [...events, { type: 'TEXT_MESSAGE_CONTENT', ...at, delta }];
  }

  private expandCall(chunk: WireEvent<'TOOL_CALL_CHUNK'>): WireEvent[] {
    const { subagentRunId, toolCallName, delta = '' } = chunk;
    const toolCallId = this.idOf(chunk, chunk.toolCallId);
    const isWritingCalls = this.open.get(subagentRunId)?.type === chunk.type;
    const events = isWritingCalls ? [] : this.close(subagentRunId);
    const calls = this.calls.get(subagentRunId) ?? new Set();
    if (!calls.has(toolCallId)) {
      if (!toolCallName) throw new Error(`the first chunk of call ${toolCallId} has no name`);
      events.push({ ...chunk, type: 'TOOL_CALL_START', toolCallId, toolCallName });
    }
    this.calls.set(subagentRunId, calls.add(toolCallId));
    this.open.set(subagentRunId, { type: chunk.type, id: toolCallId });
    return [...events, { type: 'TOOL_CALL_ARGS', subagentRunId, toolCallId, delta }];
  }

  private idOf({ type, subagentRunId }: Chunk, id: string | undefined): string {
    const open = this.open.get(subagentRunId);
    if (id) return id;
    if (open?.type === type) return open.id;
    throw new Error(`the first ${type} has no id`);
  }

  private close(subagentRunId: string | undefined): WireEvent[] {
    const open = this.open.get(subagentRunId);
    const calls = [...(this.calls.get(subagentRunId) ?? [])];
    this.open.delete(subagentRunId);
    this.calls.delete(subagentRunId);
    return open?.type === 'TEXT_MESSAGE_CHUNK'
      ? [{ type: 'TEXT_MESSAGE_END', subagentRunId, messageId: open.id }]
      : calls.map((toolCallId) => ({ type: 'TOOL_CALL_END', subagentRunId, toolCallId }));
  }
}
