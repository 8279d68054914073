// Starts the demo and its servers: `npm start`, or `npm run start:python`.
import { rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import getPort from 'get-port';
import { startTanStackDesk } from '../agents/tanstack/server.js';
import { startProcess } from './processes.js';
import { HOST, ROOT, startGraphServer } from './servers.js';

const { values } = parseArgs({ options: { python: { type: 'boolean' } } });
const language = values.python ? 'python' : 'typescript';

// Exiting ends every process that was started below.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit());

console.log('Starting the dispatch desk…');
const [graph, agUi] = await Promise.all([startGraphServer({ language }), startTanStackDesk()]);

const port = await getPort({ host: HOST });
const proxies = join(ROOT, '.cache', `proxies-${port}.json`);
process.once('exit', () => rmSync(proxies, { force: true }));
await writeFile(
  proxies,
  JSON.stringify({
    '/api/**': { target: graph.url, pathRewrite: { '^/api': '' } },
    '/ag-ui/**': { target: agUi.url, pathRewrite: { '^/ag-ui': '' } },
  }),
);

const ng = join(ROOT, 'node_modules/@angular/cli/bin/ng.js');
await startProcess(
  process.execPath,
  [ng, 'serve', 'demo', `--host=${HOST}`, `--port=${port}`, `--proxy-config=${proxies}`],
  {
    cwd: ROOT,
    env: { ...process.env, NG_CLI_ANALYTICS: 'false' },
    ready: new RegExp(`Local: +http://${HOST}:${port}`),
    onOutput: (text) => process.stdout.write(text),
  },
);

console.log(`\nThe dispatch desk is at http://${HOST}:${port}/ (Ctrl-C stops it).`);
