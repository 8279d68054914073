import type { BaseChatModel } from '@langchain/core/language_models/chat_models';
import prompts from '../shared/prompts.json' with { type: 'json' };
import dispatch from '../shared/rules/dispatch.json' with { type: 'json' };
import specialists from '../shared/rules/specialists.json' with { type: 'json' };
import { RuleBasedModel } from './built-in/rule-based-model.js';

const rules = { ...dispatch, ...specialists };

interface Role {
  name: string;
  description: string;
  systemPrompt: string;
  model: BaseChatModel;
}

/** The provider's model that `SORTIE_MODEL` names, if any. */
export const providerModel = process.env['SORTIE_MODEL'] || undefined;

const provider = providerModel && (await connect(providerModel));

/** An agent's prompt, and the provider's model or else the built-in one with this agent's rules. */
export function role(name: keyof typeof rules): Role {
  return { name, ...prompts[name], model: provider || new RuleBasedModel(rules[name]) };
}

async function connect(name: string): Promise<BaseChatModel> {
  const model = /^openai:(.+)/.exec(name)?.[1];
  if (!model) throw new Error(`SORTIE_MODEL must look like "openai:NAME", but is "${name}".`);
  const { ChatOpenAI } = await import('@langchain/openai');
  return new ChatOpenAI({ model });
}
