import {
  assertInInjectionContext,
  inject,
  InjectionToken,
  Injector,
  type Provider,
} from '@angular/core';
import type { Agent, AgentOptions } from './model/agent';
import { AgentStore } from './session/agent-store';
import type { Transport } from './transport/transport';

/** The nearest agent. Most code calls `injectAgent()`. */
export const AGENT = new InjectionToken<Agent>('ngx-sortie agent');

/** A value, or a function that makes it in the injection context. */
export type ConfigOrFactory<T> = T | (() => T);

/** An agent on any transport. */
export interface TransportConfig extends AgentOptions {
  readonly transport: Transport;
}

/** Provides an agent on a transport of your own, at the root, on a route or on a component. */
export function provideTransport(config: ConfigOrFactory<TransportConfig>): Provider[] {
  const useFactory = (): Agent => {
    const { transport, ...options } = typeof config === 'function' ? config() : config;
    return new AgentStore(transport, options);
  };
  return [{ provide: AGENT, useFactory }];
}

/** Returns the nearest agent. `injectAgent<typeof definition>()` types its subagents and tools. */
export function injectAgent<D = unknown>(options: { injector?: Injector } = {}): Agent<D> {
  if (!options.injector) assertInInjectionContext(injectAgent);
  const agent = (options.injector ?? inject(Injector)).get(AGENT, null);
  if (!agent) {
    throw new Error(
      'No agent is provided. Add provideAgent({ apiUrl, assistantId }) to providers.',
    );
  }
  // The store checks values against the definition as they are read.
  return agent as Agent<D>;
}
