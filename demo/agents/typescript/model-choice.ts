import type { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { type AgentMiddleware, createMiddleware } from 'langchain';
import { z } from 'zod';
import dispatch from '../shared/rules/dispatch.json' with { type: 'json' };
import specialists from '../shared/rules/specialists.json' with { type: 'json' };
import { RadioModel } from './built-in/radio-model.js';
import { RuleBasedModel } from './built-in/rule-based-model.js';

const rules = { ...dispatch, ...specialists };

export type AgentName = keyof typeof rules;

export const contextSchema = z.object({ model: z.string().optional() });

const providerModel = process.env['SORTIE_MODEL'];
const provided = providerModel ? [[providerModel, await connect(providerModel)] as const] : [];

/** The model of a run that names none. */
export const defaultModel = providerModel || 'built-in';

/** An agent's models by name. The default comes first. */
export function modelsFor(agent: AgentName): Map<string, BaseChatModel> {
  // Only the desk talks to the pilot, so its specialists report as usual.
  const Radio = agent === 'dispatch' ? RadioModel : RuleBasedModel;
  return new Map([
    ...provided,
    ['built-in', new RuleBasedModel(rules[agent])],
    ['built-in-radio', new Radio(rules[agent])],
  ]);
}

/** The model of this name. A browser sets the name, so it must be a listed one. */
export function pickModel(models: Map<string, BaseChatModel>, name = defaultModel): BaseChatModel {
  const model = models.get(name);
  if (model) return model;
  const names = [...models.keys()].join(', ');
  throw new Error(`The desk has no model "${name}". Choose one of: ${names}.`);
}

/** Uses the model that the run's `context.model` names. */
export function modelChoice(models: Map<string, BaseChatModel>): AgentMiddleware {
  return createMiddleware({
    name: 'ModelChoice',
    contextSchema,
    wrapModelCall: (request, handler) =>
      handler({ ...request, model: pickModel(models, request.runtime.context?.model) }),
  });
}

async function connect(name: string): Promise<BaseChatModel> {
  const model = /^openai:(.+)/.exec(name)?.[1];
  if (!model) throw new Error(`SORTIE_MODEL must look like "openai:NAME", but is "${name}".`);
  const { ChatOpenAI } = await import('@langchain/openai');
  return new ChatOpenAI({ model });
}
