import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { build as vite } from 'vite';
import { ROOT } from '../../demo/scripts/servers.js';

export const BENCH = join(ROOT, 'e2e/bench');
export const OUTPUT = join(ROOT, 'dist/bench');

const run = promisify(execFile);
const PEERS = join(BENCH, 'peers');

/** Each app's entry file and, if Angular builds it, its tsconfig. */
const APPS = {
  chat: ['apps/chat.ts', 'apps/tsconfig.json'],
  ways: ['apps/ways.ts', 'apps/tsconfig.json'],
  empty: ['apps/empty.ts', 'apps/tsconfig.package.json'],
  packaged: ['apps/chat.ts', 'apps/tsconfig.package.json'],
  'ngx-markdown': ['peers/angular/main.ts', 'peers/angular/tsconfig.json'],
  'use-stream': ['peers/use-stream.tsx'],
  'assistant-ui': ['peers/assistant-ui.tsx'],
  control: ['peers/control.ts'],
} as const;

export type AppName = keyof typeof APPS;

/** The path at which the replay server serves an app. */
export const pathOf = (app: AppName): string => `/${app}/browser/index.html`;

/** Makes an app's production build. `keepNames` makes its profile readable. */
export async function build(app: AppName, { keepNames = false } = {}): Promise<void> {
  console.error(`Building ${app}…`);
  const [entry, tsconfig] = APPS[app];
  if (entry.startsWith('peers/') && !existsSync(join(PEERS, 'node_modules'))) {
    await run('npm', ['ci', '--no-audit', '--no-fund'], { cwd: PEERS });
  }
  if (!tsconfig) return buildWithVite(app, entry);

  const cli = join(ROOT, 'node_modules/@angular/cli/bin/ng.js');
  const flags = ['--browser', entry, '--ts-config', tsconfig, '--output-path', join(OUTPUT, app)];
  const env = { ...process.env, ...(keepNames && { NG_BUILD_MANGLE: 'false' }) };
  await run(process.execPath, [cli, 'build', ...flags], { cwd: BENCH, env });
}

async function buildWithVite(app: AppName, entry: string): Promise<void> {
  const outDir = join(OUTPUT, app, 'browser');
  await vite({
    configFile: false,
    logLevel: 'error',
    root: PEERS,
    base: './',
    build: {
      outDir,
      emptyOutDir: true,
      target: 'es2022',
      rollupOptions: { input: join(BENCH, entry), output: { entryFileNames: 'main.js' } },
    },
  });
  const page = await readFile(join(BENCH, 'apps/index.html'), 'utf8');
  const script = '<script type="module" src="main.js"></script>';
  await writeFile(join(outDir, 'index.html'), page.replace('</body>', `${script}</body>`));
}
