// The real provider clients, pointed at the mock.
import { ChatAnthropic } from '@langchain/anthropic';
import { SystemMessage, type BaseMessage } from '@langchain/core/messages';
import { ChatGoogleGenerativeAI } from '@langchain/google-genai';
import { ChatOpenAI } from '@langchain/openai';

const url = process.env['MOCK_PROVIDER_URL'];
if (!url) throw new Error('Set MOCK_PROVIDER_URL, so that no real provider is reached.');

const openAi = { configuration: { baseURL: `${url}/v1` }, maxRetries: 0 };

export const gpt = new ChatOpenAI({ ...openAi, model: 'gpt-4o' });

export const geminiFlash = new ChatGoogleGenerativeAI({
  model: 'gemini-2.5-flash',
  baseUrl: url,
  thinkingConfig: { includeThoughts: true },
  maxRetries: 0,
});

export const gptResponses = (outputVersion?: 'v1') =>
  new ChatOpenAI({
    ...openAi,
    model: 'gpt-5',
    useResponsesApi: true,
    reasoning: { summary: 'auto' },
    outputVersion,
  });

export const claude = (outputVersion?: 'v1') =>
  new ChatAnthropic({
    model: 'claude-sonnet-4-5',
    anthropicApiUrl: url,
    maxTokens: 4096,
    thinking: { type: 'enabled', budget_tokens: 1024 },
    maxRetries: 0,
    outputVersion,
  });

/** The prompt by which the mock's script knows who is asking. */
export const role = (name: string) => `Role: ${name}.`;

export const asRole = (name: string, messages: BaseMessage[]) => [
  new SystemMessage(role(name)),
  ...messages,
];

export const ask = (name: string, messages: BaseMessage[]) => gpt.invoke(asRole(name, messages));
