import type { Client } from '@langchain/langgraph-sdk';
import type { ThreadDirectory, Transport } from 'ngx-sortie';
import { hasEndpoints, type Endpoints, type LangGraphOptions } from './config';
import type { Api } from './requests/api';

/** The transport to a LangGraph server. */
export interface LangGraphTransport extends Transport {
  /** Loads the SDK's client, with this transport's address and headers. */
  client(): Promise<Client>;
}

/** Where a transport lives. */
export interface TransportHost {
  /** The address that a relative `apiUrl` is taken from. Default: the page's. */
  readonly document?: Pick<Document, 'baseURI'>;
  /** Aborting it ends every request, even a message that is on its way. */
  readonly lifetime?: AbortSignal;
}

/** The LangGraph transport alone, to wrap or to test. Its code is loaded on first use. */
export function langGraphTransport(
  options: LangGraphOptions,
  { document = globalThis.document, lifetime = new AbortController().signal }: TransportHost = {},
): LangGraphTransport {
  for (const key of ['apiUrl', 'assistantId'] as const) {
    if (!options[key]) throw new Error(`provideAgent needs an ${key}.`);
  }
  let api: Api | undefined;
  let sdkClient: Client | undefined;

  const loadApi = async (): Promise<Api> => {
    const { Api } = await import('./backend');
    const { apiUrl } = options;
    const absolute = URL.canParse(apiUrl) ? apiUrl : new URL(apiUrl, document.baseURI).href;
    return (api ??= new Api({ ...options, apiUrl: absolute }, lifetime));
  };
  const client = async (): Promise<Client> => {
    const [{ createClient }, api] = await Promise.all([import('./sdk'), loadApi()]);
    return (sdkClient ??= createClient(api));
  };
  const directory = async (): Promise<ThreadDirectory> => {
    const [{ LangGraphThreads }, sdk] = await Promise.all([import('./sdk'), client()]);
    return new LangGraphThreads(sdk.threads, await loadApi());
  };

  const threads: ThreadDirectory = {
    list: async (query) => (await directory()).list(query),
    rename: async (id, title) => (await directory()).rename(id, title),
    delete: async (id) => (await directory()).delete(id),
  };
  const has = (group: Endpoints): boolean => hasEndpoints(options, group);

  return {
    id: `langgraph ${options.apiUrl} ${options.assistantId}`,
    canBranch: has('state') && has('history') && has('threads'),
    client,
    connect: async (threadId) => {
      const { LangGraphConnection } = await import('./backend');
      return new LangGraphConnection(await loadApi(), threadId);
    },
    threads: has('threads') ? threads : undefined,
  };
}
