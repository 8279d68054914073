import { contentChunks } from '../../../demo/agents/typescript/built-in/chunks.js';
import { RuleBasedModel } from '../../../demo/agents/typescript/built-in/rule-based-model.js';
import type { Reply } from '../../../demo/agents/typescript/built-in/rules.js';
import rules from '../rules.json' with { type: 'json' };

type Name = keyof typeof rules;

export const model = (name: Name) => new RuleBasedModel(rules[name]);

export const quietModel = (name: Name) => Object.assign(model(name), { disableStreaming: true });

/** Takes its time, whatever the pace. */
export class SlowModel extends RuleBasedModel {
  protected override *script(reply: Reply) {
    for (const chunk of super.script(reply)) yield* [chunk, 100];
  }
}

/** Sends every call at index 0, each followed by a chunk of nulls. */
export class IndexZeroModel extends RuleBasedModel {
  protected override *script(reply: Reply) {
    yield* contentChunks(reply);
    for (const { id, name, args } of reply.calls) {
      const nulls: any = { index: 0, id: null, name: null, args: null };
      yield { content: '', tool_call_chunks: [{ index: 0, id, name, args: JSON.stringify(args) }] };
      yield { content: '', tool_call_chunks: [nulls] };
    }
  }
}

/** Sends content blocks that have no index. */
export class BlocksModel extends RuleBasedModel {
  protected override *script(reply: Reply) {
    for (const { content } of contentChunks(reply)) {
      yield { content: (content as any[]).map(({ index, ...block }) => block) };
    }
  }
}
