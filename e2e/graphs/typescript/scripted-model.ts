import { randomUUID } from 'node:crypto';
import type { BaseMessage } from '@langchain/core/messages';
import { RuleBasedModel } from '../../../demo/agents/typescript/built-in/rule-based-model.js';
import type { Reply } from '../../../demo/agents/typescript/built-in/rules.js';

/** Gets the latest request and the number of replies since. Returns the text, then any calls. */
type Script = (request: string, step: number) => [string, ...{ name: string; args: object }[]];

/** Follows a function, for conversations whose length the request decides. */
export class ScriptedModel extends RuleBasedModel {
  readonly #script: Script;

  constructor(script: Script) {
    super([]);
    this.#script = script;
  }

  /** A window this large keeps Deep Agents from summarizing. */
  override get profile() {
    return { maxInputTokens: 1e9 };
  }

  protected override reply(messages: BaseMessage[]): Reply {
    const start = messages.findLastIndex(
      ({ type, additional_kwargs }) =>
        type === 'human' && !('deepagents_notification' in additional_kwargs),
    );
    const step = messages.slice(start).filter(({ type }) => type === 'ai').length;
    const [text, ...calls] = this.#script(messages[start]!.text, step);
    return {
      text,
      calls: calls.map((call) => ({ id: `call_${randomUUID().slice(0, 8)}`, ...call })),
    };
  }
}

export const numbersIn = (text: string) => (text.match(/\d+/g) ?? []).map(Number);

export const oneTo = (count: number) => Array.from({ length: count }, (_, index) => index + 1);

export const taskCall = (subagent_type: string, description: string) => ({
  name: 'task',
  args: { subagent_type, description },
});
