// Runs the AG-UI scenarios on real frameworks: `run.ts [--record] [FRAMEWORK…]`. The default is all.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { parseArgs } from 'node:util';
import { ROOT } from '../../demo/scripts/servers.js';
import { FRAMEWORKS, startFramework } from './frameworks.js';
import { startModel } from './model.js';

const JEST = ['node_modules/jest/bin/jest.js', '--runInBand', 'ag-ui/servers.spec.ts'];

const { values, positionals } = parseArgs({
  options: { record: { type: 'boolean' } },
  allowPositionals: true,
});
const unknown = positionals.find((name) => !FRAMEWORKS.includes(name));
if (unknown) throw new Error(`${unknown} is not one of ${FRAMEWORKS.join(', ')}.`);

// Exiting, unlike a signal, ends the servers.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));

const model = await startModel();
// One at a time, because together they need gigabytes of memory.
for (const name of positionals.length > 0 ? positionals : FRAMEWORKS) {
  console.log(`\n${name}`);
  const server = await startFramework(name, model.url);
  const env = {
    ...process.env,
    SORTIE_SERVERS: JSON.stringify({ [name]: server.url }),
    SORTIE_RECORD: values.record ? '1' : '',
  };
  const [code] = await once(
    spawn(process.execPath, JEST, { cwd: ROOT, env, stdio: 'inherit' }),
    'exit',
  );
  if (code !== 0) process.exitCode = 1;
  await server.stop();
}
await model.stop();
