import type { WireMessage } from '../wire/messages';
import type { Block, MessageStep } from './protocol';

/** Turns the steps of models' replies into the chunks that the run stream would send. */
export class Replies {
  /** By message id. The thread stream strips the usage from stored messages. */
  readonly usage = new Map<string, WireMessage['usage_metadata']>();

  /** The ids of the replies that are being written. Only a reply's first step has its id. */
  private readonly open = new Map<string, string>();

  constructor(private readonly warn: (message: string) => void) {}

  read(source: string, step: MessageStep): WireMessage | undefined {
    const key = step.run_id ?? source;
    if (step.event === 'message-start') {
      const isReply = !step.role || step.role === 'ai' || step.role === 'assistant';
      if (isReply && step.id) this.open.set(key, step.id);
      else this.open.delete(key);
    }
    const id = this.open.get(key);
    if (!id) return undefined;

    const block = step.delta?.fields ?? step.delta ?? step.content;
    if (step.event === 'message-finish') {
      this.open.delete(key);
      this.usage.set(id, step.usage);
    } else if (step.event === 'content-block-finish') {
      if (block && isMerged(block)) {
        this.warn(
          `The server merged a call of ${block.name} with another part of the reply, and will not run it. Leave out \`protocol: 'thread'\` for this model.`,
        );
      }
    } else if (block) return toChunk(id, block, step.index);
    return undefined;
  }
}

/** A call that shares its index ends up in a text block on JS, and in the call before it on Python. */
function isMerged({ type, name, args }: Block): boolean {
  return type === 'invalid_tool_call'
    ? !!args?.includes('}{')
    : !!name && /^(text|reasoning)$/.test(type);
}

function toChunk(id: string, block: Block, index: number | undefined): WireMessage | undefined {
  const { type, text, reasoning, name, args } = block;
  if (type === 'tool_call_chunk' || type === 'tool-call-delta') {
    return { id, type: 'ai', content: '', tool_call_chunks: [{ id: block.id, index, name, args }] };
  }
  if (reasoning) return { id, type: 'ai', content: [{ type: 'reasoning', reasoning }] };
  return text ? { id, type: 'ai', content: text } : undefined;
}
