// Makes new apps outside the checkout, adds the package as a user would, and tries each.
// The tarball holds the working tree, and the git URL gives the last commit.
import assert from 'node:assert';
import { existsSync } from 'node:fs';
import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { startTanStackDesk } from '../../demo/agents/tanstack/server.js';
import { ROOT, startGraphServer } from '../../demo/scripts/servers.js';
import { checkAgUi } from './ag-ui.js';
import { App } from './app.js';
import { environment, newerNode, run } from './commands.js';
import { checkDispatch } from './dispatch.js';

/** The library's own specs of `ngx-sortie/testing`, which a new app runs under Vitest. */
const SPECS = [
  'harnesses/harnesses.spec.ts',
  'conformance/conformance.spec.ts',
  'conformance/fixtures',
];

/** Adds the package for AG-UI, and then takes out what a second `ng add` would keep. */
async function onAgUi(app: App, tarball: string) {
  const desk = await startTanStackDesk();
  try {
    await app.ng(
      'add',
      tarball,
      '--skip-confirmation',
      '--kind=ag-ui',
      `--server=${desk.url}/chat`,
    );
    assert(
      !existsSync(join(app.folder, 'node_modules/@langchain')),
      'The LangGraph SDK was installed.',
    );
    await app.serve(checkAgUi);
  } finally {
    await desk.stop();
  }
  for (const path of ['proxy.conf.json', 'src/app/agent-chat.ts']) await rm(join(app.folder, path));
}

async function withZoneFromTarball() {
  const app = new App(join(folder, 'angular-21'), environment());
  const [packed] = await Promise.all([
    run(['npm', 'pack', '--pack-destination', folder], ROOT),
    app.create('21.2.32', '--no-zoneless --no-ssr').then(() => app.install()),
  ]);
  await onAgUi(app, join(folder, packed.trim().split('\n').at(-1)!));
  await app.ng('add', 'ngx-sortie', ...answers);
  await app.serve((url) => checkDispatch(url, 21, 'zone'));

  for (const path of SPECS) {
    const original = join(ROOT, 'projects/ngx-sortie/testing', path);
    await cp(original, join(app.folder, 'src', path), { recursive: true });
  }
  const output = stripVTControlCharacters(await app.ng('test', '--no-watch'));
  app.report(`under Vitest, ${/Tests +(.*)/.exec(output)?.[1]}`);
}

async function hydratedFromGit() {
  const app = new App(join(folder, 'angular-22'), environment(await newerNode()));
  await app.create('22.3.0', '--ssr');
  // `ng add` installs with scripts off, which would leave a git checkout unbuilt.
  await app.install(`git+${pathToFileURL(resolve(ROOT))}`);
  await app.ng('add', 'ngx-sortie', ...answers);
  await app.serve((url) => checkDispatch(url, 22, 'hydrated'));
  await app.ng('build');
}

const only = process.argv[2];
const proofs = Object.entries({ 21: withZoneFromTarball, 22: hydratedFromGit }).filter(
  ([major]) => !only || major === only,
);
if (proofs.length === 0) throw new Error(`The argument is 21, 22 or nothing, not ${only}.`);

// Exiting, unlike a signal, ends the servers.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));

const folder = await mkdtemp(join(tmpdir(), 'ngx-sortie-fresh-'));
const graph = await startGraphServer({
  language: 'typescript',
  env: { SORTIE_TOKEN_MS: '8', SORTIE_MODEL: '' },
});
const answers = ['--skip-confirmation', `--server=${graph.url}`, '--assistant=dispatch'];
const results = await Promise.allSettled(proofs.map(([, prove]) => prove()));
await graph.stop();

const failures = results.filter((result) => result.status === 'rejected');
for (const { reason } of failures) console.error(reason);
if (failures.length === 0) await rm(folder, { recursive: true });
else console.error(`The apps are kept in ${folder}.`);
process.exitCode = failures.length;
