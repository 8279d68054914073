import {
  createEnvironmentInjector,
  EnvironmentInjector,
  RendererFactory2,
  type Provider,
} from '@angular/core';
import { TestBed, TestComponentRenderer } from '@angular/core/testing';
import { dequal } from 'dequal/lite';
import { injectAgent, type Agent, type AgentEvent, type AgentOptions } from 'ngx-sortie';
import { outline } from '../outline';

const POLL_INTERVAL = 10;

/** Throws unless the two are deeply equal. */
export function assertEqual(what: string, actual: unknown, expected: unknown): void {
  if (dequal(actual, expected)) return;
  const [wanted, found] = [expected, actual].map((value) => JSON.stringify(value, null, 2));
  throw new Error(`${what} should be\n${wanted}\nbut is\n${found}`);
}

/** The agents of one conformance test. */
export class Trial {
  private readonly injectors: EnvironmentInjector[] = [];
  private readonly events: AgentEvent[] = [];

  constructor(
    private readonly provide: (options: AgentOptions) => Provider[],
    private readonly timeout: number,
  ) {
    // With no renderer, the suite also runs where there is no DOM.
    TestBed.configureTestingModule({
      providers: [TestComponentRenderer, { provide: RendererFactory2, useValue: null }],
    });
  }

  /** An agent as a freshly loaded page would have it. */
  open(threadId: string | null = null): Agent {
    const providers = this.provide({ threadId, updateInterval: 0 });
    const injector = createEnvironmentInjector(providers, TestBed.inject(EnvironmentInjector));
    const agent = injectAgent({ injector });
    this.injectors.push(injector);
    agent.events$.subscribe((event) => this.events.push(event));
    return agent;
  }

  /** Sends a message on a new thread, and waits for its run to end. */
  async run(message: string): Promise<Agent> {
    const agent = this.open();
    void agent.submit({ message });
    return this.settle(agent);
  }

  /** Opens an agent's thread again, with every subagent loaded. */
  async reload(original: Agent): Promise<Agent> {
    const agent = await this.settle(this.open(original.threadId()));
    const unloaded = [...agent.subagents().values()];
    for (const subagent of unloaded) {
      await subagent.load();
      unloaded.push(...subagent.subagents().values());
    }
    return agent;
  }

  async settle(agent: Agent): Promise<Agent> {
    await this.until(agent, 'the run to end', () => !agent.isLoading());
    return agent;
  }

  async until(agent: Agent, what: string, condition: () => boolean): Promise<void> {
    const deadline = Date.now() + this.timeout;
    while (!condition()) {
      if (Date.now() > deadline) {
        const state = [agent.error()?.message ?? agent.status(), ...outline(agent)].join('\n');
        throw new Error(`Gave up waiting for ${what}: ${state}`);
      }
      await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL));
    }
  }

  /** The store warns of each event that it has to skip. */
  assertNoWarnings(): void {
    const warnings = this.events.flatMap((event) =>
      event.type === 'warning' ? event.message : [],
    );
    assertEqual('The list of warnings', warnings, []);
  }

  close(): void {
    for (const injector of this.injectors) injector.destroy();
    TestBed.resetTestingModule();
  }
}
