// Runs agents in Node, with no page. The compiler has to be loaded before the rest of Angular.
import '@angular/compiler';
import { DOCUMENT } from '@angular/core';
import { TestBed } from '@angular/core/testing';
import { BrowserTestingModule, platformBrowserTesting } from '@angular/platform-browser/testing';
import { provideAgent, type LangGraphConfig } from 'ngx-sortie/langgraph';
import { Trial } from '../../projects/ngx-sortie/testing/conformance/trial.js';
import type { Servers } from '../support/test.js';

export { outline, testTransportConformance } from 'ngx-sortie/testing';

export type Config = Omit<LangGraphConfig, 'apiUrl'>;

TestBed.initTestEnvironment(BrowserTestingModule, platformBrowserTesting());

export const servers = (): Servers => JSON.parse(process.env['E2E_SERVERS']!);

/** Provides an agent on the shared LangGraph server. */
export const provideHeadless = (config: Config) => [
  { provide: DOCUMENT, useValue: {} },
  provideAgent({ ...config, apiUrl: servers().graph }),
];

/** Runs a job with a trial for each of these configurations. */
export async function withTrials<const T extends readonly Config[]>(
  configs: T,
  job: (...trials: { -readonly [K in keyof T]: Trial }) => Promise<void>,
) {
  const trials = configs.map(
    (config) => new Trial((options) => provideHeadless({ ...options, ...config }), 30_000),
  );
  try {
    await job(...(trials as never));
  } finally {
    for (const trial of trials) trial.close();
  }
}
