import { setTimeout as sleep } from 'node:timers/promises';
import type { CallbackManagerForLLMRun } from '@langchain/core/callbacks/manager';
import { BaseChatModel } from '@langchain/core/language_models/chat_models';
import {
  AIMessageChunk,
  type AIMessageChunkFields,
  type BaseMessage,
} from '@langchain/core/messages';
import { ChatGenerationChunk, type ChatResult } from '@langchain/core/outputs';
import { callChunks, contentChunks } from './chunks.js';
import { decide, type Reply, type Rule } from './rules.js';

const READABLE_TOKEN_MS = 35;
const tokenMs = Number(process.env['SORTIE_TOKEN_MS'] || READABLE_TOKEN_MS);

/** A chat model that needs no key: it follows rules, and streams as a provider's model does. */
export class RuleBasedModel extends BaseChatModel {
  readonly #rules: Rule[];

  constructor(rules: Rule[]) {
    super({});
    this.#rules = rules;
  }

  _llmType(): string {
    return 'rule-based';
  }

  /** The rules already know their tools. */
  override bindTools(): this {
    return this;
  }

  async _generate(
    messages: BaseMessage[],
    options: this['ParsedCallOptions'],
  ): Promise<ChatResult> {
    const chunks: ChatGenerationChunk[] = [];
    for await (const chunk of this._streamResponseChunks(messages, options)) chunks.push(chunk);
    return { generations: [chunks.reduce((whole, chunk) => whole.concat(chunk))] };
  }

  override async *_streamResponseChunks(
    messages: BaseMessage[],
    { signal }: this['ParsedCallOptions'],
    run?: CallbackManagerForLLMRun,
  ): AsyncGenerator<ChatGenerationChunk> {
    for await (const fields of this.#speak(messages, signal)) {
      const message = new AIMessageChunk(fields);
      const chunk = new ChatGenerationChunk({ message, text: message.text });
      yield chunk;
      await run?.handleLLMNewToken(chunk.text, undefined, undefined, undefined, undefined, {
        chunk,
      });
    }
  }

  /** What to say and call next. */
  protected reply(messages: BaseMessage[]): Reply {
    return decide(this.#rules, messages);
  }

  /** The chunks of a reply, and the pauses between them in milliseconds. */
  protected *script(reply: Reply): Generator<AIMessageChunkFields | number> {
    yield* contentChunks(reply);
    // A slower pace stretches holds too, so that siblings still end in the same order.
    yield (reply.hold ?? 0) * Math.max(1, tokenMs / READABLE_TOKEN_MS);
    yield* callChunks(reply);
  }

  async *#speak(
    messages: BaseMessage[],
    signal?: AbortSignal,
  ): AsyncGenerator<AIMessageChunkFields> {
    let output_tokens = 0;
    for (const item of this.script(this.reply(messages))) {
      await sleep(typeof item === 'number' ? item : tokenMs, undefined, { signal });
      if (typeof item === 'number') continue;
      output_tokens++;
      yield item;
    }
    const input_tokens = Math.ceil(messages.map(({ text }) => text).join('').length / 4);
    const total_tokens = input_tokens + output_tokens;
    yield { content: '', usage_metadata: { input_tokens, output_tokens, total_tokens } };
  }
}
