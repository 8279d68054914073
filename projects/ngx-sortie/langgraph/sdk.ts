import { Client } from '@langchain/langgraph-sdk';
import type { Api } from './requests/api';

export { LangGraphThreads } from './thread/directory';

/** The SDK's client, making its requests as the agent does. It is large, so it loads on demand. */
export function createClient({ options, url, http }: Api): Client {
  // The agent's own `fetch` applies these already.
  const { defaultHeaders, onRequest, timeoutMs, callerOptions, ...rest } =
    options.clientOptions ?? {};
  return new Client({
    ...rest,
    apiUrl: url,
    apiKey: null,
    callerOptions: { maxConcurrency: Infinity, ...callerOptions, fetch: http.fetch, maxRetries: 0 },
  });
}
