import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { packagesOf } from '../../demo/scripts/python-environment.js';
import { startGraphServer, type GraphServerOptions } from '../../demo/scripts/servers.js';
import { startProvider, type ProviderOptions } from './provider/server.js';

export type Language = GraphServerOptions['language'];

export interface EcosystemOptions extends ProviderOptions, Pick<GraphServerOptions, 'onOutput'> {}

export interface Ecosystem {
  /** The LangGraph server. */
  url: string;
  /** The mock provider, for `sentRequests()`. */
  providerUrl: string;
  stop(): Promise<void>;
}

/** Starts the mock provider, and a dev server whose graphs all use it. */
export async function startEcosystem(
  language: Language,
  { onOutput, tokenMs }: EcosystemOptions = {},
): Promise<Ecosystem> {
  const folder = fileURLToPath(new URL(language, import.meta.url));
  const packages = language === 'python' && { PYTHONPATH: await packagesOf(folder) };
  const provider = await startProvider({ tokenMs });
  try {
    const server = await startGraphServer({
      language,
      config: join(folder, 'langgraph.json'),
      env: { ...providerVariables(provider.url), ...packages },
      onOutput,
    });
    return {
      url: server.url,
      providerUrl: provider.url,
      async stop() {
        await server.stop();
        await provider.stop();
      },
    };
  } catch (error) {
    await provider.stop();
    throw error;
  }
}

/** Covers the clients that a package builds for itself, and replaces the developer's real keys. */
function providerVariables(url: string): Record<string, string> {
  return {
    MOCK_PROVIDER_URL: url,
    OPENAI_BASE_URL: `${url}/v1`,
    OPENAI_API_BASE: `${url}/v1`,
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_URL: url,
    GOOGLE_GEMINI_BASE_URL: url,
    GOOGLE_GENAI_USE_VERTEXAI: 'false',
    OPENAI_API_KEY: 'mock',
    ANTHROPIC_API_KEY: 'mock',
    GOOGLE_API_KEY: 'mock',
    GEMINI_API_KEY: 'mock',
    TAVILY_API_KEY: 'mock',
  };
}
