import { test } from '@playwright/test';
import { provideHeadless, testTransportConformance } from './headless.js';

test.describe('the LangGraph transport @server', () => {
  testTransportConformance({
    it: (name, body) => test(name, body),
    provide: (options) => provideHeadless({ ...options, assistantId: 'conformance' }),
  });
});
