// Runs agents in Node, with no page. The compiler has to be loaded before the rest of Angular.
import '@angular/compiler';
import { DOCUMENT } from '@angular/core';
import { TestBed } from '@angular/core/testing';
import { BrowserTestingModule, platformBrowserTesting } from '@angular/platform-browser/testing';
import { test as base } from '@playwright/test';
import type { Transcript } from 'ngx-sortie';
import { provideAgent, type LangGraphConfig } from 'ngx-sortie/langgraph';
import { Trial } from '../../projects/ngx-sortie/testing/conformance/trial.js';
import type { Servers } from '../support/test.js';

export { outline, testTransportConformance } from 'ngx-sortie/testing';

export type Config = Omit<LangGraphConfig, 'apiUrl'> & { apiUrl?: string };

TestBed.initTestEnvironment(BrowserTestingModule, platformBrowserTesting());

export const servers = (): Servers => JSON.parse(process.env['E2E_SERVERS']!);

/** Provides an agent on the shared LangGraph server. */
export const provideHeadless = (config: Config) => [
  { provide: DOCUMENT, useValue: {} },
  provideAgent({ apiUrl: servers().graph, ...config }),
];

/** A message's own subagents, and the work inside its calls. */
const workIn = (transcript: Transcript) =>
  transcript
    .messages()
    .flatMap((message) => message.parts())
    .flatMap((part) =>
      part.type === 'tool-call' ? part.work() : part.type === 'subagent' ? part : [],
    );

/** Fetches every transcript below this one. */
export async function loadAll(transcript: Transcript): Promise<void> {
  await Promise.all(workIn(transcript).map((each) => each.load().then(() => loadAll(each))));
}

/** A test with agents in Node. Each agent that `open` gives is as a freshly loaded page has it. */
export const test = base.extend<{ agents: (config: Config) => Trial }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from the pattern.
  agents: async ({}, use) => {
    const trials: Trial[] = [];
    await use((config) => {
      const trial = new Trial((options) => provideHeadless({ ...options, ...config }), 45_000);
      trials.push(trial);
      return trial;
    });
    for (const trial of trials) trial.close();
  },
});
