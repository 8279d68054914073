import type { WireEvent } from '../wire/events';
import type { Violate } from './open-items';

type Chunk = WireEvent<'TEXT_MESSAGE_CHUNK' | 'REASONING_MESSAGE_CHUNK' | 'TOOL_CALL_CHUNK'>;

/** The message or call that chunks are writing. */
interface Item {
  readonly id: string;
  readonly first: Chunk;
}

/** Events that leave an open chunk stream open. */
const NEUTRAL = /^(RAW|ACTIVITY_|REASONING_ENCRYPTED_VALUE|SUBAGENT_STARTED)/;
/** Events that end the chunk streams of the root and of every subagent. */
const RUN_WIDE = /^(RUN_|MESSAGES_SNAPSHOT)/;
/** What a later chunk may repeat but not change. */
const FIXED_FIELDS = ['role', 'name', 'toolCallName', 'parentMessageId'];

/** Turns the `*_CHUNK` shorthand into the start, content and end events that it stands for. */
export class ChunkExpander {
  /** What the root and each subagent is writing, by the subagent's id. */
  private readonly open = new Map<string | undefined, Item>();

  constructor(private readonly violate: Violate) {}

  /** The events that one event stands for, after the ends that it implies. */
  expand(event: WireEvent): WireEvent[] {
    if (isChunk(event)) return this.expandChunk(event);
    if (this.open.size === 0 || NEUTRAL.test(event.type)) return [event];
    const owner = 'subagentRunId' in event ? event.subagentRunId : undefined;
    const owners = RUN_WIDE.test(event.type) ? [...this.open.keys()] : [owner];
    return [...owners.flatMap((each) => this.close(each)), event];
  }

  private expandChunk(chunk: Chunk): WireEvent[] {
    const id = chunk.type === 'TOOL_CALL_CHUNK' ? chunk.toolCallId : chunk.messageId;
    const continued = this.findContinued(chunk, id);
    if (continued) {
      this.checkAgreement(chunk, continued);
      return [contentOf(continued, chunk)];
    }
    if (!id) {
      this.violate(`a ${chunk.type} has no id, and there is no one item for it to continue`);
      return [];
    }
    if (chunk.type === 'TOOL_CALL_CHUNK' && !chunk.toolCallName) {
      this.violate(`the first chunk of call ${id} has no name`);
    }
    const item = { id, first: chunk };
    const ends = this.close(chunk.subagentRunId);
    this.open.set(chunk.subagentRunId, item);
    return [...ends, startOf(item), contentOf(item, chunk)];
  }

  /** A chunk that names no owner continues the root's item, or else the only one of its kind. */
  private findContinued(chunk: Chunk, id: string | undefined): Item | undefined {
    const matches = (item: Item): boolean =>
      item.first.type === chunk.type && (!id || item.id === id);
    const own = this.open.get(chunk.subagentRunId);
    if (own && matches(own)) return own;
    const others = chunk.subagentRunId ? [] : [...this.open.values()].filter(matches);
    return others.length === 1 ? others[0] : undefined;
  }

  private checkAgreement(chunk: Chunk, { id, first }: Item): void {
    for (const name of FIXED_FIELDS) {
      const value: unknown = Reflect.get(chunk, name);
      if (value === undefined) continue;
      const fixed: unknown = Reflect.get(first, name) ?? (name === 'role' ? 'assistant' : value);
      if (value !== fixed) this.violate(`a chunk changes the ${name} of ${id}`);
    }
  }

  private close(owner: string | undefined): WireEvent[] {
    const item = this.open.get(owner);
    this.open.delete(owner);
    return item ? [endOf(item)] : [];
  }
}

function isChunk(event: WireEvent): event is Chunk {
  return event.type.endsWith('_CHUNK');
}

function startOf({ id, first }: Item): WireEvent {
  switch (first.type) {
    case 'TEXT_MESSAGE_CHUNK':
      return { ...first, type: 'TEXT_MESSAGE_START', messageId: id };
    case 'REASONING_MESSAGE_CHUNK':
      return { ...first, type: 'REASONING_MESSAGE_START', messageId: id, role: 'reasoning' };
    case 'TOOL_CALL_CHUNK': {
      const { toolCallName = '' } = first;
      return { ...first, type: 'TOOL_CALL_START', toolCallId: id, toolCallName };
    }
  }
}

function contentOf({ id, first }: Item, { delta = '', metadata }: Chunk): WireEvent {
  const content = { subagentRunId: first.subagentRunId, delta, metadata };
  if (first.type === 'TOOL_CALL_CHUNK') {
    return { ...content, type: 'TOOL_CALL_ARGS', toolCallId: id };
  }
  const isText = first.type === 'TEXT_MESSAGE_CHUNK';
  const type = isText ? 'TEXT_MESSAGE_CONTENT' : 'REASONING_MESSAGE_CONTENT';
  return { ...content, type, messageId: id };
}

function endOf({ id, first: { type, subagentRunId } }: Item): WireEvent {
  if (type === 'TOOL_CALL_CHUNK') return { type: 'TOOL_CALL_END', subagentRunId, toolCallId: id };
  const end = type === 'TEXT_MESSAGE_CHUNK' ? 'TEXT_MESSAGE_END' : 'REASONING_MESSAGE_END';
  return { type: end, subagentRunId, messageId: id };
}
