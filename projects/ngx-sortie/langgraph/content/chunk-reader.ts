import type { Addressed, AgentEvent, PartData } from 'ngx-sortie';
import type { WireBlock, WireMessage, WireToolCallChunk } from '../wire/messages';
import { replyBlocksOf } from './blocks';
import { isHandoff } from './handoffs';
import { finishReasonOf } from './message';
import { Reply, type WrittenCall } from './reply';
import { parseArgs } from './server-tools';

/** Longer arguments are not parsed on every chunk to see whether they are whole. */
const MAX_CHECKED_ARGS_LENGTH = 4096;

/** Reads the chunks of one reply, and gives the events that draw it as it is written. */
export class ChunkReader {
  private readonly reply = new Reply({
    text: ({ type, number, text }, delta) => {
      const { subagentId, messageId } = this.address;
      const offset = text.length - delta.length;
      this.events.push({ type, subagentId, messageId, partId: `${number}`, offset, delta });
    },
    args: (call, delta) => this.reportArgs(call, delta),
    result: ({ id }, outcome) =>
      this.events.push({ type: 'tool-result', ...this.address, toolCallId: id, ...outcome }),
  });
  /** The graph's own calls, with the index that their chunks have. */
  private readonly calls: { call: WrittenCall; index: WireToolCallChunk['index'] }[] = [];
  private events: AgentEvent[] = [];
  private usage: WireMessage['usage_metadata'];
  private finishReason: string | undefined;

  constructor(private readonly address: Addressed & { readonly messageId: string }) {}

  /** Takes the next chunk. Images and citations are kept for the whole message. */
  read(chunk: WireMessage): AgentEvent[] {
    this.events = [];
    this.reply.read(replyBlocksOf(chunk));
    for (const piece of chunk.tool_call_chunks ?? []) this.appendArgs(piece);
    if (chunk.usage_metadata) this.addUsage(chunk.usage_metadata);
    this.finishReason = finishReasonOf(chunk) ?? this.finishReason;
    return this.events;
  }

  /** The reply as far as it has come, for one that no update ever gives whole. */
  toWireMessage(): WireMessage {
    const calls = this.calls.map(({ call: { id, name, json } }) => ({
      id,
      name,
      args: parseArgs(json) ?? {},
    }));
    const ownIds = new Set(calls.map(({ id }) => id));
    return {
      type: 'ai',
      id: this.address.messageId,
      content: this.reply.toParts().flatMap((part) => toBlocks(part, ownIds)),
      tool_calls: calls,
      usage_metadata: this.usage,
      response_metadata: { finish_reason: this.finishReason },
    };
  }

  private appendArgs({ id, index, name, args }: WireToolCallChunk): void {
    // A new id is a new call, whatever its index. A chunk with no id continues the one before it.
    let call = this.calls.findLast((each) =>
      id ? each.call.id === id : (index ?? each.index) === each.index,
    )?.call;
    if (!call) {
      if (!id || !name) return;
      call = this.reply.addCall(id, name, false);
      this.calls.push({ call, index });
    }
    call.json += args ?? '';
    if (!isHandoff(call.name)) this.reportArgs(call, args ?? '');
  }

  private reportArgs({ id, name, json, isServerSide }: WrittenCall, delta: string): void {
    // A provider's tool starts as soon as its arguments are whole, and no chunk says when that is.
    const mayBeWhole = isServerSide && json.length < MAX_CHECKED_ARGS_LENGTH && json.endsWith('}');
    const { subagentId, messageId } = this.address;
    this.events.push({
      type: 'tool-args',
      subagentId,
      messageId,
      toolCallId: id,
      name,
      offset: json.length - delta.length,
      delta,
      ...(mayBeWhole && parseArgs(json) && { done: true }),
    });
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

/** A part as LangChain's standard blocks. `ownIds` are those of the graph's own calls. */
function toBlocks(part: PartData, ownIds: ReadonlySet<string>): WireBlock[] {
  switch (part.type) {
    case 'text': {
      const annotations = part.citations?.map(({ url, title, quote, start, end }) => {
        return { url, title, cited_text: quote, start_index: start, end_index: end };
      });
      return [{ type: 'text', text: part.text, annotations }];
    }
    case 'reasoning':
      return [{ type: 'reasoning', reasoning: part.text }];
    case 'media':
      return [{ type: 'file', url: part.url, mime_type: part.mimeType, filename: part.name }];
    case 'block':
      return [{ type: 'non_standard', value: part.value }];
    case 'tool-call': {
      const { id, name, args, outcome } = part;
      if (ownIds.has(id)) return [{ type: 'tool_call', id }];
      const call = { type: 'server_tool_call', id, name, args };
      if (!outcome) return [call];
      const { status, result: output } = outcome;
      return [call, { type: 'server_tool_result', tool_call_id: id, status, output }];
    }
    default:
      return [];
  }
}
