import { defineConfig } from '@playwright/test';
import { findChromium } from './support/chromium.js';

export default defineConfig({
  testMatch: '**/*.e2e.ts',
  outputDir: '../test-results',
  globalSetup: './support/global-setup.ts',
  metadata: { language: 'typescript' },
  fullyParallel: true,
  workers: process.env['CI'] ? 2 : undefined,
  // A test that passes only when tried again is reported as flaky.
  retries: process.env['CI'] ? 2 : 0,
  forbidOnly: Boolean(process.env['CI']),
  reporter: 'list',
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: {
    launchOptions: { executablePath: findChromium() },
    screenshot: 'only-on-failure',
  },
});
