import { test } from '@playwright/test';
import { provideHeadless, testTransportConformance } from './headless.js';

for (const protocol of ['run', 'thread'] as const) {
  test.describe(`the ${protocol} stream @server`, () => {
    testTransportConformance({
      it: (name, body) => test(name, body),
      provide: (options) => provideHeadless({ ...options, protocol, assistantId: 'conformance' }),
    });
  });
}
