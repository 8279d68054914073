import { createDeepAgent } from 'deepagents';
import { tool } from 'langchain';
import { z } from 'zod';
import { RuleBasedModel } from '../../../demo/agents/typescript/built-in/rule-based-model.js';
import type { Reply } from '../../../demo/agents/typescript/built-in/rules.js';
import { rules } from '../conformance-rules.js';
import { named } from './parts.js';

/** Throws where a reply says so. */
class FallibleModel extends RuleBasedModel {
  protected override *script(reply: Reply & { error?: string }) {
    yield* super.script(reply);
    if (reply.error) throw new Error(reply.error);
  }
}

const schema = z.object({ key: z.string() });
const equipment = {
  model: new FallibleModel(rules),
  tools: [
    tool(({ key }) => `value of ${key}`, { ...named('lookup'), schema }),
    tool(({ key }) => `published ${key}`, { ...named('publish'), schema }),
  ],
  interruptOn: { publish: true },
};

const worker = { ...named('worker'), ...equipment };
const lead = {
  ...named('lead'),
  runnable: createDeepAgent({ name: 'lead', ...equipment, subagents: [worker] }),
};

export const conformance = createDeepAgent({ ...equipment, subagents: [worker, lead] });
