// Checks what a drop-in <chat> adds to an empty app. It uses the package that `npm run build` made.
import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { ROOT } from '../../demo/scripts/servers.js';
import { build, OUTPUT, pathOf, type AppName } from './build.js';
import { launch, Tab } from './measure/tab.js';
import { markersIn, split, Writer } from './replay/prose.js';
import { ReplayServer } from './replay/server.js';
import { kilobytes, printTable } from './table.js';

const FIRST_BUDGET = 75_000;
const ANSWER_BUDGET = 200_000;
const NOT_IMPORTED = /ngx-sortie-(devtools|testing|ag-ui|router)|@ag-ui\/|@angular\/router/;

interface Chunk {
  imports: { path: string; kind: string }[];
  inputs: Record<string, { bytesInOutput: number }>;
}

const chunksOf = (app: AppName): Record<string, Chunk> =>
  JSON.parse(readFileSync(join(OUTPUT, app, 'stats.json'), 'utf8')).outputs;

/** These files, and those that they import statically. */
function withImports(app: AppName, files: string[]): string[] {
  const chunks = chunksOf(app);
  const found = new Set(files);
  for (const file of found) {
    for (const { path, kind } of chunks[file]!.imports) {
      if (kind === 'import-statement') found.add(path);
    }
  }
  return [...found];
}

function gzipped(app: AppName, files: string[]): number {
  const sizeOf = (file: string): number =>
    gzipSync(readFileSync(join(OUTPUT, app, 'browser', file))).length;
  return withImports(app, files).reduce((sum, file) => sum + sizeOf(file), 0);
}

/** The scripts that a browser has fetched by the time that it shows this answer. */
async function loadedBy(answer: string): Promise<string[]> {
  const tab = await Tab.open(browser);
  const files: string[] = [];
  tab.page.on('request', (request) => files.push(basename(request.url())));
  server.add({ history: [], replies: [{ chunks: split(answer, 10), rate: 100 }] });
  await tab.page.goto(server.url + pathOf('packaged'));
  await (
    await tab.type('Hello.')
  )();
  await tab.page
    .getByText(`QX${markersIn(answer).at(-1)}.`)
    .first()
    .waitFor();
  if (answer.includes('```')) await tab.page.locator('pre [class*=hljs]').first().waitFor();
  await tab.close();
  return files.filter((file) => file.endsWith('.js'));
}

if (!existsSync(join(ROOT, 'dist/ngx-sortie'))) throw new Error('Run `npm run build` first.');
await build('empty');
await build('packaged');

const [server, browser] = await Promise.all([new ReplayServer().start(), launch()]);
const writer = new Writer(1, true);
const prose = await loadedBy(writer.sentence());
const code = await loadedBy(`${writer.code(2)}\n\n${writer.sentence()}`);
await browser.close();
server.stop();

const chunks = chunksOf('packaged');
const scripts = Object.keys(chunks).filter((file) => file.endsWith('.js'));
const sourcesIn = (file: string): string[] =>
  Object.entries(chunks[file]!.inputs).flatMap(([path, use]) => (use.bytesInOutput ? [path] : []));

const empty = gzipped('empty', ['main.js']);
const over = (files: string[]): number => gzipped('packaged', ['main.js', ...files]) - empty;
const rows: [title: string, size: number, budget?: number][] = [
  ['First JavaScript', over([]), FIRST_BUDGET],
  ['All that a first answer loads, with the transport and markdown', over(prose), ANSWER_BUDGET],
  ['The same, with highlighted code', over(code)],
  ['Every lazy chunk, with the SDK, the workspace and maths', over(scripts)],
];
printTable('Size', [
  [`Gzipped, over an empty app of ${kilobytes(empty)}`, 'Size', 'Budget'],
  ...rows.map(([title, size, budget]) => [title, kilobytes(size), budget ? kilobytes(budget) : '']),
]);

const faults = [
  ...rows
    .filter(([, size, budget = Infinity]) => size > budget)
    .map(([title]) => `${title}: over budget.`),
  ...scripts
    .flatMap(sourcesIn)
    .filter((path) => NOT_IMPORTED.test(path))
    .map((path) => `${path} is bundled, but the app does not import it.`),
];
for (const fault of faults) console.error(fault);
if (faults.length) process.exitCode = 1;
