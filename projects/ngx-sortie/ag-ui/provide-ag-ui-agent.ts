import { DestroyRef, inject, type Provider } from '@angular/core';
import {
  BrowserStore,
  provideTransport,
  type AgentOptions,
  type ConfigOrFactory,
  type Transport,
} from 'ngx-sortie';
import type { Client } from './client';
import type { AgUiOptions } from './options';

/** An agent on an AG-UI server. */
export interface AgUiAgentConfig extends AgUiOptions, AgentOptions {}

/** Provides an agent on an AG-UI server, at the root, on a route or on a component. */
export function provideAgUiAgent(config: ConfigOrFactory<AgUiAgentConfig>): Provider[] {
  return provideTransport(() => {
    const options = typeof config === 'function' ? config() : config;
    const { transport, close } = createTransport(options);
    inject(DestroyRef).onDestroy(close);
    return { ...options, owner: options.owner ?? options.storageKey, transport };
  });
}

/** The AG-UI transport alone, to wrap or to test. Its code is loaded on first use. */
export function agUiTransport(options: AgUiOptions): Transport {
  return createTransport(options).transport;
}

/** `close` ends the runs that are being read, also in chats that are not open. */
function createTransport(options: AgUiOptions): { transport: Transport; close(): void } {
  const { url, storageKey = null, canBranch = true } = options;
  if (!url?.trim()) {
    throw new Error("provideAgUiAgent needs the server's url, such as '/api/chat'.");
  }
  const id = `ag-ui ${storageKey ?? url}`;
  let given: BrowserStore | undefined;
  let closing = new AbortController();
  let client: Promise<Client> | undefined;

  const load = (): Promise<Client> => {
    if (client) return client;
    const store = given?.owner ? given : new BrowserStore(id, storageKey);
    const { signal } = closing;
    const loading = import('./client').then(({ Client }) => new Client(options, store, signal));
    // The code may load the next time.
    loading.catch(() => client === loading && (client = undefined));
    return (client = loading);
  };
  const transport: Transport = {
    id,
    canBranch,
    useStore(store) {
      closing.abort();
      closing = new AbortController();
      given = store;
      client = undefined;
    },
    connect: async (threadId) => (await load()).connect(threadId),
    threads: {
      list: async (query) => (await load()).threads.list(query),
      rename: async (threadId, title) => (await load()).threads.rename(threadId, title),
      delete: async (threadId) => (await load()).threads.delete(threadId),
    },
  };
  return { transport, close: () => closing.abort() };
}
