import { execFile } from 'node:child_process';
import { readdirSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { preview } from 'vite';
import { HOST, ROOT, type RunningServer } from '../../demo/scripts/servers.js';

const SHARED_SOURCES = ['angular.json', 'tsconfig.json', 'package-lock.json', 'projects'];
const SOURCES = { demo: ['demo'], lab: ['e2e/lab'] };

type AppName = keyof typeof SOURCES;

/** Makes an app's production build, unless it is up to date or `E2E_BUILD` leaves it out. */
export async function buildApp(name: AppName): Promise<void> {
  if (process.env['E2E_BUILD']?.split(',').includes(name) === false) return;
  const output = join(ROOT, 'dist', name, 'index.html');
  const sources = [...SHARED_SOURCES, ...SOURCES[name]].map((path) => join(ROOT, path));
  if (changedAt(output) > Math.max(...sources.map(changedAt))) return;

  console.log(`Building ${name}…`);
  const started = new Date();
  const cli = join(ROOT, 'node_modules/@angular/cli/bin/ng.js');
  await promisify(execFile)(process.execPath, [cli, 'build', name], { cwd: ROOT });
  // A file that was saved during the build must count as newer than it.
  utimesSync(output, started, started);
}

/** Serves the build in `dist/NAME` on a free port. Each proxy streams to its URL, without its prefix. */
export async function serveApp(
  name: string,
  proxies: Record<string, string>,
): Promise<RunningServer> {
  const proxy = Object.fromEntries(
    Object.entries(proxies).map(([prefix, target]) => [
      `${prefix}/`,
      { target, rewrite: (path: string) => path.slice(prefix.length) },
    ]),
  );
  const server = await preview({
    configFile: false,
    logLevel: 'silent',
    root: ROOT,
    build: { outDir: join('dist', name) },
    preview: { host: HOST, port: 0, proxy },
  });
  return { url: new URL(server.resolvedUrls!.local[0]!).origin, stop: () => server.close() };
}

function changedAt(path: string): number {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.mtimeMs ?? 0;
  const children = readdirSync(path).filter((name) => !/^(\.|__pycache__)/.test(name));
  return Math.max(0, ...children.map((name) => changedAt(join(path, name))));
}
