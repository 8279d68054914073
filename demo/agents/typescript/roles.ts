import type { BaseChatModel } from '@langchain/core/language_models/chat_models';
import type { AgentMiddleware } from 'langchain';
import prompts from '../shared/prompts.json' with { type: 'json' };
import { type AgentName, modelChoice, modelsFor, pickModel } from './model-choice.js';

interface Role {
  name: string;
  description: string;
  systemPrompt: string;
  model: BaseChatModel;
  middleware: AgentMiddleware[];
}

/** An agent's prompt and default model, and its middleware after the choice of model. */
export function role(name: AgentName, ...middleware: AgentMiddleware[]): Role {
  const models = modelsFor(name);
  return {
    name,
    ...prompts[name],
    model: pickModel(models),
    middleware: [modelChoice(models), ...middleware],
  };
}
