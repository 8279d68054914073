// Makes new apps outside the checkout, adds the package as a user would, and tries each.
// The git URL gives the last commit, and the tarball gives the working tree.
import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import getPort from 'get-port';
import { startProcess } from '../../demo/scripts/processes.js';
import { HOST, ROOT, startGraphServer } from '../../demo/scripts/servers.js';
import { environment, newerNode, run } from './commands.js';
import { checkDispatch } from './dispatch.js';

interface App {
  major: number;
  /** The version of the CLI and of the packages that are released with it. */
  cli: string;
  kind: 'zone' | 'hydrated';
  flags: string[];
  node?: () => Promise<string>;
  source: () => Promise<string>;
}

/** The library's specs of `ngx-sortie/testing`, which a new app runs under Vitest. */
const SPECS = ['harnesses/harnesses.spec.ts', 'conformance/conformance.spec.ts'];
const FIXTURES = 'conformance/fixtures';

const APPS: App[] = [
  {
    major: 21,
    cli: '21.2.32',
    kind: 'zone',
    flags: ['--no-zoneless', '--no-ssr'],
    async source() {
      const output = await run(['npm', 'pack', '--pack-destination', folder], ROOT);
      return join(folder, output.trim().split('\n').at(-1)!);
    },
  },
  {
    major: 22,
    cli: '22.3.0',
    kind: 'hydrated',
    flags: ['--ssr'],
    node: newerNode,
    source: async () => `git+${pathToFileURL(join(ROOT, '.')).href.replace(/\/$/, '')}`,
  },
];

async function create(name: string, { cli, flags }: App, env: NodeJS.ProcessEnv) {
  const command = `npx -y @angular/cli@${cli} new ${name} --defaults --skip-git --skip-install`;
  await run([...command.split(' '), ...flags], folder, env);
  // Exact versions, since these must match and a mirror may have only some of a newer release.
  const manifest = join(folder, name, 'package.json');
  const ranges = await readFile(manifest, 'utf8');
  await writeFile(manifest, ranges.replace(/(?<="@angular\/(cli|build|ssr)": ")[^"]+/g, cli));
  await run(['npm', 'install'], join(folder, name), env);
}

async function prove(app: App) {
  const { major, kind, node, source } = app;
  const name = `angular-${major}`;
  const cwd = join(folder, name);
  const env = environment(await node?.());
  const cli = 'node_modules/@angular/cli/bin/ng.js';
  const ng = (...args: string[]) => run(['node', cli, ...args], cwd, env);
  const report = (step: string) => console.log(`${process.uptime().toFixed(0)} s ${name}: ${step}`);

  const [from] = await Promise.all([source(), create(name, app, env)]);
  report('created');

  await ng('add', from, '--skip-confirmation', `--server=${graph.url}`, '--assistant=dispatch');
  report('added ngx-sortie');

  const port = await getPort({ host: HOST });
  const stop = await startProcess('node', [cli, 'serve', `--host=${HOST}`, `--port=${port}`], {
    cwd,
    env,
    ready: RegExp(`Local: +http://${HOST}:${port}`),
  });
  await checkDispatch(`http://${HOST}:${port}`, major, kind).finally(stop);
  report('ran the four-card dispatch');

  await ng('build');
  report('built for production');

  for (const path of [...SPECS, FIXTURES]) {
    const original = join(ROOT, 'projects/ngx-sortie/testing', path);
    await cp(original, join(cwd, 'src', path), { recursive: true });
  }
  const output = await ng('test', '--no-watch');
  report(`Vitest: ${/Tests +(.*)/.exec(stripVTControlCharacters(output))?.[1]}`);
}

// Exiting, unlike a signal, ends the servers.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));

const wanted = process.argv.slice(2).map(Number);
const apps = APPS.filter(({ major }) => wanted.length === 0 || wanted.includes(major));
if (apps.length === 0) throw new Error('Name Angular 21, 22 or neither.');

const folder = await mkdtemp(join(tmpdir(), 'ngx-sortie-fresh-'));
const graph = await startGraphServer({
  language: 'typescript',
  env: { SORTIE_TOKEN_MS: '8', SORTIE_MODEL: '' },
});
const results = await Promise.allSettled(apps.map(prove));
await graph.stop();

const failures = results.filter((result) => result.status === 'rejected');
for (const { reason } of failures) console.error(reason);
if (failures.length === 0) await rm(folder, { recursive: true });
else console.error(`The apps are kept in ${folder}.`);
process.exitCode = failures.length;
