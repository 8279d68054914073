import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { EventType, type AdapterYieldChunk, type TextOptions } from '@tanstack/ai';
import type { DefaultMessageMetadataByModality } from '@tanstack/ai';
import { BaseTextAdapter } from '@tanstack/ai/adapters';
import { readTurn, type Turn } from './turn.js';

/** What the model says in one step. */
export interface Reply {
  reasoning?: string;
  text?: string;
  calls?: readonly (readonly [name: string, args: object])[];
  /** The provider fails with this message, after the text. */
  failure?: string;
  /** Milliseconds for which the provider stalls, after the text. */
  stall?: number;
}

/** The rules that stand in for a language model. */
export type Script = (turn: Turn) => Reply;

/** The pause between two tokens. */
function tokenMs(): number {
  return Number(process.env['SORTIE_TOKEN_MS'] ?? 28);
}

/** A text adapter that streams the replies of a script. */
export class ScriptedAdapter extends BaseTextAdapter<
  string,
  Record<string, never>,
  readonly ['text', 'image', 'document'],
  DefaultMessageMetadataByModality
> {
  readonly name = 'scripted';

  constructor(private readonly script: Script) {
    super({}, 'scripted-1');
  }

  async *chatStream(options: TextOptions): AsyncIterable<AdapterYieldChunk> {
    const reply = this.script(readTurn(options.messages));
    const signal = options.request?.signal ?? undefined;
    const run = { runId: options.runId ?? randomUUID(), threadId: options.threadId ?? '' };
    let completionTokens = 0;

    yield { type: EventType.RUN_STARTED, ...run };
    for (const chunk of chunksOf(reply)) {
      if ('pause' in chunk) {
        await pause(chunk.pause, signal);
        continue;
      }
      if ('delta' in chunk) {
        completionTokens++;
        await pause(tokenMs(), signal);
      }
      if (signal?.aborted) return;
      yield chunk;
    }
    if (signal?.aborted) return;
    if (reply.failure) {
      yield { type: EventType.RUN_ERROR, message: reply.failure, code: 'provider_error' };
      return;
    }
    const promptTokens = Math.ceil(JSON.stringify(options.messages).length / 4);
    yield {
      type: EventType.RUN_FINISHED,
      ...run,
      model: this.model,
      finishReason: reply.calls?.length ? 'tool_calls' : 'stop',
      usage: { promptTokens, completionTokens, totalTokens: promptTokens + completionTokens },
    };
  }

  structuredOutput(): Promise<never> {
    return Promise.reject(new Error('The scripted model has no structured output.'));
  }
}

function* chunksOf(reply: Reply): Iterable<AdapterYieldChunk | { pause: number }> {
  if (reply.reasoning) {
    const messageId = randomUUID();
    yield { type: EventType.REASONING_START, messageId };
    yield { type: EventType.REASONING_MESSAGE_START, messageId, role: 'reasoning' };
    for (const delta of words(reply.reasoning)) {
      yield { type: EventType.REASONING_MESSAGE_CONTENT, messageId, delta };
    }
    yield { type: EventType.REASONING_MESSAGE_END, messageId };
    yield { type: EventType.REASONING_END, messageId };
  }
  const messageId = randomUUID();
  if (reply.text) {
    yield { type: EventType.TEXT_MESSAGE_START, messageId, role: 'assistant' };
    for (const delta of words(reply.text)) {
      yield { type: EventType.TEXT_MESSAGE_CONTENT, messageId, delta };
    }
  }
  if (reply.stall) yield { pause: reply.stall };
  if (reply.text && !reply.failure) yield { type: EventType.TEXT_MESSAGE_END, messageId };
  for (const [toolCallName, args] of reply.calls ?? []) {
    const toolCallId = `call-${randomUUID()}`;
    yield { type: EventType.TOOL_CALL_START, toolCallId, toolCallName, parentMessageId: messageId };
    for (const delta of JSON.stringify(args).match(/.{1,16}/gsu) ?? []) {
      yield { type: EventType.TOOL_CALL_ARGS, toolCallId, delta };
    }
    yield { type: EventType.TOOL_CALL_END, toolCallId };
  }
}

/** Ends early, without an error, when the call is aborted. */
function pause(ms: number, signal: AbortSignal | undefined): Promise<void> {
  return sleep(ms, undefined, { signal }).catch(() => undefined);
}

function words(text: string): string[] {
  return text.match(/\s*\S+/g) ?? [];
}
