// The real provider clients, pointed at the mock.
import { ChatAnthropic } from '@langchain/anthropic';
import { SystemMessage, type BaseMessage } from '@langchain/core/messages';
import { ChatGoogleGenerativeAI } from '@langchain/google-genai';
import { ChatOpenAI } from '@langchain/openai';

const url = process.env['MOCK_PROVIDER_URL'];
if (!url) throw new Error('Set MOCK_PROVIDER_URL, so that no real provider is reached.');

const openAi = { configuration: { baseURL: `${url}/v1` }, maxRetries: 0 };

interface Options {
  outputVersion?: 'v1';
  disableStreaming?: boolean;
}

export const gptChat = (options?: Options) =>
  new ChatOpenAI({ ...openAi, model: 'gpt-4o', ...options });

export const gptResponses = (options?: Options) =>
  new ChatOpenAI({
    ...openAi,
    model: 'gpt-5',
    useResponsesApi: true,
    reasoning: { summary: 'auto' },
    ...options,
  });

export const claude = (options?: Options) =>
  new ChatAnthropic({
    model: 'claude-sonnet-4-5',
    anthropicApiUrl: url,
    maxTokens: 4096,
    thinking: { type: 'enabled', budget_tokens: 1024 },
    maxRetries: 0,
    ...options,
  });

export const geminiFlash = (options?: Options) =>
  new ChatGoogleGenerativeAI({
    model: 'gemini-2.5-flash',
    baseUrl: url,
    thinkingConfig: { includeThoughts: true },
    maxRetries: 0,
    ...options,
  });

export const gpt = gptChat();

/** The prompt by which the mock's script knows who is asking. */
export const role = (name: string) => `Role: ${name}.`;

export const asRole = (name: string, messages: BaseMessage[]) => [
  new SystemMessage(role(name)),
  ...messages,
];

export const ask = (name: string, messages: BaseMessage[]) => gpt.invoke(asRole(name, messages));
