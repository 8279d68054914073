import type { Provider } from '@angular/core';
import {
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
    return { ...options, transport: agUiTransport(options) };
  });
}

/** The AG-UI transport alone, to wrap or to test. Its code is loaded on first use. */
export function agUiTransport(options: AgUiOptions): Transport {
  if (!options.url?.trim()) {
    throw new Error("provideAgUiAgent needs the server's url, such as '/api/chat'.");
  }
  let client: Client | undefined;
  const load = async (): Promise<Client> => {
    const { Client } = await import('./client');
    return (client ??= new Client(options));
  };
  return {
    canBranch: true,
    connect: async (threadId) => (await load()).connect(threadId),
    threads: {
      list: async (query) => (await load()).archive.list(query),
      rename: async (id, title) => (await load()).archive.rename(id, title),
      delete: async (id) => (await load()).archive.delete(id),
    },
  };
}
