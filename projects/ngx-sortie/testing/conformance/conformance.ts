import type { Provider } from '@angular/core';
import type { AgentOptions } from 'ngx-sortie';
import { SCENARIOS, type ConformanceFeature } from './scenarios';
import { Trial } from './trial';

const DEFAULT_TIMEOUT = 15_000;

/** How to run the conformance suite. */
export interface ConformanceOptions {
  /** The runner's function that declares a test. */
  it(name: string, test: () => Promise<void>, timeout: number): unknown;
  /** Provides an agent, with these options, on a backend that plays `CONFORMANCE_SCRIPT`. */
  provide(options: AgentOptions): Provider[];
  /** What the backend cannot do. The tests that need it are left out. */
  readonly without?: readonly ConformanceFeature[];
  /** How long to wait for each step, in milliseconds. Default 15,000. */
  readonly timeout?: number;
}

/** Declares the tests that every transport must pass. They need `TestBed`, but no DOM. */
export function testTransportConformance(options: ConformanceOptions): void {
  const { it, provide, without = [], timeout = DEFAULT_TIMEOUT } = options;
  for (const scenario of SCENARIOS) {
    if (scenario.needs.some((feature) => without.includes(feature))) continue;
    const test = async (): Promise<void> => {
      const trial = new Trial(provide, timeout);
      try {
        await scenario.run(trial);
        trial.assertNoWarnings();
      } finally {
        trial.close();
      }
    };
    // Longer than a step's wait, whose message says more than the runner's would.
    it(scenario.name, test, timeout * 3);
  }
}
