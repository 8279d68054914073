import { join } from 'node:path';
import getPort from 'get-port';
import { startProcess } from '../../demo/scripts/processes.js';
import { packagesOf, preparePython } from '../../demo/scripts/python-environment.js';
import { HOST, NO_REPORTING, ROOT, type RunningServer } from '../../demo/scripts/servers.js';
import { newerNode } from '../fresh-apps/commands.js';

/** Starts the example of this language on the `cases` graph. A restart passes the same port. */
export async function startExample(
  language: string,
  database: string,
  port?: string,
): Promise<RunningServer> {
  port ??= String(await getPort({ host: HOST }));
  const options = {
    cwd: ROOT,
    env: { ...process.env, ...NO_REPORTING },
    ready: new RegExp(`on http://${HOST}:${port}`),
  };
  const url = `http://${HOST}:${port}`;
  if (language === 'typescript') {
    const args = ['examples/express/main.ts', 'e2e/graphs/typescript/cases.ts:cases'];
    const command = ['--import', 'tsx', ...args, port, database];
    // The SQLite driver's ready-built binary needs Node 22 or later.
    return { url, stop: await startProcess(join(await newerNode(), 'node'), command, options) };
  }

  const packages = await packagesOf(join(ROOT, 'examples/fastapi'));
  const env = { ...options.env, PYTHONPATH: `${packages}:e2e/graphs/python:demo/agents/python` };
  const args = ['examples/fastapi/main.py', 'cases:cases', port, database];
  const python = join(await preparePython(), 'python');
  return { url, stop: await startProcess(python, args, { ...options, env }) };
}
