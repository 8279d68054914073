// Stock agents: one for each provider API, and two with LangChain's own extras.
import type { BaseChatModel } from '@langchain/core/language_models/chat_models';
import type { ServerTool } from '@langchain/core/tools';
import { createAgent, providerStrategy, summarizationMiddleware } from 'langchain';
import { z } from 'zod';
import { claude, geminiFlash, gpt, gptChat, gptResponses, role } from './models.js';
import { listRunways, lookUp, takePhotos } from './tools.js';

const OPENAI_TOOLS = [{ type: 'web_search' }, { type: 'image_generation' }];
const ANTHROPIC_TOOLS = [{ type: 'web_search_20250305', name: 'web_search' }];

const plainAgent = (model: BaseChatModel, serverTools: ServerTool[] = []) =>
  createAgent({
    model,
    tools: [lookUp, takePhotos, listRunways, ...serverTools],
    systemPrompt: role('assistant'),
  });

export const openAiChat = plainAgent(gpt);
export const openAiResponses = plainAgent(gptResponses(), OPENAI_TOOLS);
export const anthropic = plainAgent(claude(), ANTHROPIC_TOOLS);
export const gemini = plainAgent(geminiFlash());

// A client converts a whole reply with other code than a streamed one, and keeps other fields.
const unstreamed = { disableStreaming: true };
export const openAiChatUnstreamed = plainAgent(gptChat(unstreamed));
export const openAiResponsesUnstreamed = plainAgent(gptResponses(unstreamed), OPENAI_TOOLS);
// These two constructors ignore the option, so it is set afterwards.
export const anthropicUnstreamed = plainAgent(Object.assign(claude(), unstreamed), ANTHROPIC_TOOLS);
export const geminiUnstreamed = plainAgent(Object.assign(geminiFlash(), unstreamed));

// These store LangChain's standard blocks in place of the provider's own.
export const openAiResponsesV1 = plainAgent(gptResponses({ outputVersion: 'v1' }), OPENAI_TOOLS);
export const anthropicV1 = plainAgent(claude({ outputVersion: 'v1' }), ANTHROPIC_TOOLS);

export const structured = createAgent({
  model: gpt,
  systemPrompt: role('reporter'),
  responseFormat: providerStrategy(
    z.object({ field: z.string(), runways: z.number(), open: z.boolean() }),
  ),
});

export const summarized = createAgent({
  model: gpt,
  systemPrompt: role('assistant'),
  middleware: [
    summarizationMiddleware({
      model: gpt,
      trigger: { messages: 5 },
      keep: { messages: 1 },
      summaryPrompt: `${role('summarizer')}\n{messages}`,
    }),
  ],
});
