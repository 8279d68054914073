import { DestroyRef, DOCUMENT, inject, type Provider } from '@angular/core';
import { provideTransport, type ConfigOrFactory, type Transport } from 'ngx-sortie';
import type { Backend } from './backend';
import type { LangGraphConfig } from './config';

function createTransport(config: LangGraphConfig): Transport {
  for (const key of ['apiUrl', 'assistantId'] as const) {
    // With no address, the SDK would fall back to a fixed local port.
    if (!config[key]) throw new Error(`provideAgent needs an ${key}.`);
  }
  const document = inject(DOCUMENT);
  const lifetime = new AbortController();
  inject(DestroyRef).onDestroy(() => lifetime.abort());

  let backend: Backend | undefined;
  const load = async (): Promise<Backend> => {
    const { Backend } = await import('./backend');
    const apiUrl = URL.canParse(config.apiUrl)
      ? config.apiUrl
      : new URL(config.apiUrl, document.baseURI).href;
    return (backend ??= new Backend({ ...config, apiUrl }, lifetime.signal));
  };

  return {
    canBranch: true,
    connect: async (threadId) => (await load()).connect(threadId),
    threads: {
      list: async (options) => (await load()).withThreads((threads) => threads.list(options)),
      rename: async (id, title) =>
        (await load()).withThreads((threads) => threads.rename(id, title)),
      delete: async (id) => (await load()).withThreads((threads) => threads.delete(id)),
    },
  };
}

/** Provides an agent on a LangGraph server, at the root, on a route or on a component. */
export function provideAgent(config: ConfigOrFactory<LangGraphConfig>): Provider[] {
  return provideTransport(() => {
    const options = typeof config === 'function' ? config() : config;
    return { ...options, transport: createTransport(options) };
  });
}
