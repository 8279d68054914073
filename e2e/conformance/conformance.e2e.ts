import { test } from '@playwright/test';
import { provideHeadless, testTransportConformance } from './headless.js';

test.describe('the run stream @server', () => {
  testTransportConformance({
    it: (name, body) => test(name, body),
    provide: (options) => provideHeadless({ ...options, assistantId: 'conformance' }),
  });
});
