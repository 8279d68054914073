import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { chromium, type Browser, type CDPSession, type Page } from '@playwright/test';
import { transformWithEsbuild } from 'vite';
import { findChromium } from '../../support/chromium.js';
import { BENCH } from '../build.js';
import type {} from './probe.js';

const source = await readFile(join(BENCH, 'measure/probe.ts'), 'utf8');
const probeScript = (await transformWithEsbuild(source, 'probe.ts', { format: 'iife' })).code;

export const launch = (): Promise<Browser> => chromium.launch({ executablePath: findChromium() });

/** A fresh page with the probe in it, and the browser's own counters for it. */
export class Tab {
  readonly errors: Error[] = [];

  private constructor(
    readonly page: Page,
    readonly session: CDPSession,
  ) {
    page.on('pageerror', (error) => this.errors.push(error));
  }

  static async open(browser: Browser): Promise<Tab> {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await page.addInitScript(probeScript);
    const session = await page.context().newCDPSession(page);
    // The thread's own clock does not count the time in which other processes had the core.
    await session.send('Performance.enable', { timeDomain: 'threadTicks' });
    return new Tab(page, session);
  }

  /** Types a message, and returns what sends it. */
  async type(message: string): Promise<() => Promise<void>> {
    await this.page.locator('input[aria-label=Message], textarea').first().fill(message);
    return () => this.page.keyboard.press('Enter');
  }

  reach(marker: number): Promise<void> {
    return this.page.evaluate((marker) => probe.reach(marker), marker);
  }

  /** Milliseconds of main-thread work so far. */
  async work(): Promise<{ total: number; script: number; layout: number }> {
    const read = await this.metrics();
    return {
      total: 1000 * read('TaskDuration'),
      script: 1000 * read('ScriptDuration'),
      layout: 1000 * (read('LayoutDuration') + read('RecalcStyleDuration')),
    };
  }

  /** What is still held after a garbage collection. */
  async memory(): Promise<{ heap: number; nodes: number }> {
    await this.session.send('HeapProfiler.collectGarbage');
    const read = await this.metrics();
    return { heap: read('JSHeapUsedSize'), nodes: read('Nodes') };
  }

  /** Starts a CPU profile, and returns what saves it for Chrome's developer tools. */
  async profile(path: string): Promise<() => Promise<void>> {
    await this.session.send('Profiler.enable');
    await this.session.send('Profiler.start');
    return async () =>
      writeFile(path, JSON.stringify((await this.session.send('Profiler.stop')).profile));
  }

  close(): Promise<void> {
    return this.page.context().close();
  }

  private async metrics(): Promise<(name: string) => number> {
    const { metrics } = await this.session.send('Performance.getMetrics');
    return (name) => metrics.find((each) => each.name === name)!.value;
  }
}
