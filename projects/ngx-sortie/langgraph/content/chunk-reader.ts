import type { Addressed, AgentEvent } from 'ngx-sortie';
import type { WireMessage, WireToolCall, WireToolCallChunk } from '../wire/messages';
import { passagesOf, type Passage } from './message';

interface StreamedCall {
  readonly id: string;
  readonly name: string;
  readonly index: number | null | undefined;
  json: string;
}

/** Reads the chunks of one reply, and gives the events that draw it as it is written. */
export class ChunkReader {
  private readonly parts: ({ readonly type: Passage['type']; text: string } | StreamedCall)[] = [];
  private readonly calls: StreamedCall[] = [];
  private usage: WireMessage['usage_metadata'];

  constructor(private readonly address: Addressed & { readonly messageId: string }) {}

  read(chunk: WireMessage): AgentEvent[] {
    const events = passagesOf(chunk).map((passage) => this.append(passage));
    for (const piece of chunk.tool_call_chunks ?? []) events.push(...this.appendArgs(piece));
    if (chunk.usage_metadata) this.addUsage(chunk.usage_metadata);
    return events;
  }

  /** The reply as far as it has come, for one that no update ever gives whole. */
  toWireMessage(): WireMessage {
    const content = this.parts.flatMap((part) => {
      if (!('type' in part)) return [];
      return part.type === 'text' ? part : { type: part.type, reasoning: part.text };
    });
    const calls = this.calls.map(({ id, name, json }) => ({ id, name, args: parseArgs(json) }));
    const { messageId: id } = this.address;
    return { type: 'ai', id, content, tool_calls: calls, usage_metadata: this.usage };
  }

  /** Text goes on in the last part if that is of its type, and otherwise starts a new one. */
  private append({ type, text: delta }: Passage): AgentEvent {
    let part = this.parts.at(-1);
    if (!part || !('type' in part) || part.type !== type) {
      this.parts.push((part = { type, text: '' }));
    }
    const offset = part.text.length;
    part.text += delta;
    const { subagentId, messageId } = this.address;
    return { type, subagentId, messageId, partId: String(this.parts.length), offset, delta };
  }

  private appendArgs({ id, index, name, args }: WireToolCallChunk): AgentEvent[] {
    // A new id is a new call, whatever its index. A chunk with no id continues the one before it.
    let call = id
      ? this.calls.find((each) => each.id === id)
      : this.calls.findLast((each) => (index ?? each.index) === each.index);
    if (!call) {
      if (!id || !name) return [];
      this.calls.push((call = { id, name, index, json: '' }));
      this.parts.push(call);
    }
    const [offset, delta] = [call.json.length, args ?? ''];
    call.json += delta;
    const { subagentId, messageId } = this.address;
    const toolCallId = call.id;
    return [
      { type: 'tool-args', subagentId, messageId, toolCallId, name: call.name, offset, delta },
    ];
  }

  private addUsage(added: NonNullable<WireMessage['usage_metadata']>): void {
    const { input_tokens = 0, output_tokens = 0, total_tokens = 0 } = this.usage ?? {};
    this.usage = {
      input_tokens: input_tokens + added.input_tokens,
      output_tokens: output_tokens + added.output_tokens,
      total_tokens: total_tokens + added.total_tokens,
    };
  }
}

function parseArgs(json: string): WireToolCall['args'] {
  try {
    return JSON.parse(json);
  } catch {
    return {};
  }
}
