import { DestroyRef, DOCUMENT, inject, InjectionToken, type Provider } from '@angular/core';
import type { Client } from '@langchain/langgraph-sdk';
import { provideTransport, type ConfigOrFactory } from 'ngx-sortie';
import type { LangGraphConfig } from './config';
import { langGraphTransport, type LangGraphTransport } from './transport';

type SetUp = LangGraphConfig & { readonly transport: LangGraphTransport };

const SET_UP = new InjectionToken<SetUp>('ngx-sortie LangGraph agent');

/** Provides an agent on a LangGraph server, at the root, on a route or on a component. */
export function provideAgent(config: ConfigOrFactory<LangGraphConfig>): Provider[] {
  const useFactory = (): SetUp => {
    const options = typeof config === 'function' ? config() : config;
    const lifetime = new AbortController();
    inject(DestroyRef).onDestroy(() => lifetime.abort());
    const host = { document: inject(DOCUMENT), lifetime: lifetime.signal };
    return { ...options, transport: langGraphTransport(options, host) };
  };
  return [{ provide: SET_UP, useFactory }, ...provideTransport(() => inject(SET_UP))];
}

/**
 * Returns a function that loads the SDK's client, with the address and headers of the nearest
 * `provideAgent`. Use it for what the agent does not cover, such as assistants and the store.
 */
export function injectLangGraphClient(): () => Promise<Client> {
  return inject(SET_UP).transport.client;
}
