import { defineConfig } from '@playwright/test';
import base from '../playwright.config.js';

/** One worker owns the deployment, because some tests stop its replicas. */
export default defineConfig(base, {
  testMatch: '*.production.ts',
  outputDir: '../../test-results/production',
  globalSetup: './global-setup.ts',
  fullyParallel: false,
  workers: 1,
  timeout: 90_000,
});
