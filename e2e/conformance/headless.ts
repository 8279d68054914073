// Runs agents in Node, with no page. The compiler has to be loaded before the rest of Angular.
import '@angular/compiler';
import { DOCUMENT } from '@angular/core';
import { TestBed } from '@angular/core/testing';
import { BrowserTestingModule, platformBrowserTesting } from '@angular/platform-browser/testing';
import { provideAgent, type LangGraphConfig } from 'ngx-sortie/langgraph';
import type { Servers } from '../support/test.js';

export { outline, testTransportConformance } from 'ngx-sortie/testing';

TestBed.initTestEnvironment(BrowserTestingModule, platformBrowserTesting());

export const servers = (): Servers => JSON.parse(process.env['E2E_SERVERS']!);

/** Provides an agent on the shared LangGraph server. */
export const provideHeadless = (config: Omit<LangGraphConfig, 'apiUrl'>) => [
  { provide: DOCUMENT, useValue: {} },
  provideAgent({ ...config, apiUrl: servers().graph }),
];
