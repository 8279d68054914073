import { defineConfig } from '@playwright/test';
import { findChromium } from './support/chromium.js';
import { withTestFonts } from './support/fonts.js';

export default defineConfig({
  testMatch: '**/*.e2e.ts',
  outputDir: '../test-results',
  globalSetup: './support/global-setup.ts',
  metadata: { language: 'typescript' },
  fullyParallel: true,
  workers: process.env['CI'] ? 2 : undefined,
  // A test that fails once fails the run, even if someone passes `--retries`.
  retries: 0,
  failOnFlakyTests: true,
  forbidOnly: Boolean(process.env['CI']),
  reporter: 'list',
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: {
    launchOptions: { executablePath: findChromium(), env: withTestFonts() },
    screenshot: 'only-on-failure',
  },
});
