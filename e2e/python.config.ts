import { defineConfig } from '@playwright/test';
import base from './playwright.config.js';

/** Runs e2e/langgraph/, and every other test tagged `@server`, against the Python server. */
export default defineConfig(base, {
  metadata: { language: 'python' },
  grep: [/(^|\s)langgraph[\\/]/, /@server/],
});
