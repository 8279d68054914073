// The benchmark. Tables go to stdout and progress to stderr. docs/performance.md lists the flags.
import { cpus, loadavg } from 'node:os';
import { parseArgs } from 'node:util';
import { build } from './build.js';
import { bestPeer, GOALS, printGoals } from './goals.js';
import { reportSwitches } from './measure/switches.js';
import { launch } from './measure/tab.js';
import { reportTurnBytes } from './measure/turn-bytes.js';
import { PAGES, PEERS, type PageName } from './pages.js';
import { ReplayServer } from './replay/server.js';
import { printScaling, printWays, printWorkload } from './report.js';
import { Results } from './results.js';
import { WORKLOADS, type WorkloadName } from './workloads.js';

const SUITES = ['peers', 'scaling', 'ways', 'switches', 'bytes'] as const;
const COMPARED: readonly PageName[] = ['chat', ...PEERS, 'control'];
const SERIES: readonly (readonly WorkloadName[])[] = [
  ['children-16', 'children-160'],
  ['children-64', 'children-640'],
  ['answer-64', 'answer-640'],
  ['code-500', 'code-5000'],
  ['table-200', 'table-2000'],
  ['arguments-100', 'arguments-1000'],
  ['nested-1', 'nested-5'],
  ['thread-100', 'thread-2000', 'thread-20000'],
  ['cards-50', 'cards-500'],
];
const WAYS = {
  signals: ['children-16', 'children-64'],
  subagents: ['children-16', 'children-64'],
  markdown: ['answer-8', 'answer-64'],
  'ag-ui': ['children-16', 'children-64', 'answer-64'],
} as const;

const { values: flags } = parseArgs({
  options: {
    suites: { type: 'string' },
    workloads: { type: 'string' },
    pages: { type: 'string' },
    repeats: { type: 'string', default: '3' },
    'skip-build': { type: 'boolean' },
    profile: { type: 'boolean' },
  },
});

const keys = <Key extends string>(record: Partial<Record<Key, unknown>>): Key[] =>
  Object.keys(record) as Key[];

function choose<Name extends string>(
  list: string | undefined,
  names: readonly Name[],
): Name[] | undefined {
  return list?.split(',').map((wanted) => {
    const name = names.find((each) => each === wanted);
    if (!name) throw new Error(`There is no "${wanted}". Choose from ${names.join(', ')}.`);
    return name;
  });
}

const repeats = Number(flags.repeats);
if (!Number.isInteger(repeats) || repeats < 1) {
  throw new Error('--repeats takes a whole number from 1.');
}
const chosenPages = choose(flags.pages, keys(PAGES));
const chosenWorkloads = choose(flags.workloads, keys(WORKLOADS));
const suites =
  choose(flags.suites, SUITES) ?? (chosenPages || chosenWorkloads ? ['peers'] : SUITES);
const pages = chosenPages ?? COMPARED;
const workloads = chosenWorkloads ?? [...new Set(GOALS.map(({ workload }) => workload))];

if (!flags['skip-build']) {
  const needs = {
    peers: pages,
    bytes: pages,
    ways: keys(WAYS),
    scaling: ['chat'],
    switches: ['chat'],
  } as const;
  for (const app of new Set(
    suites.flatMap((suite) => needs[suite].map((page) => PAGES[page].app)),
  )) {
    await build(app, { keepNames: flags.profile });
  }
}

const rig = {
  server: await new ReplayServer().start(),
  browser: await launch(),
  isProfiling: flags.profile,
};
const results = new Results(rig);

const run: Record<(typeof SUITES)[number], () => Promise<void>> = {
  async peers() {
    for (let round = 1; round <= repeats; round++) {
      for (const workload of workloads) {
        // Slow peers take most of the time, so only those that set a goal's bar are repeated.
        const bars = GOALS.filter((goal) => goal.workload === workload).map(
          (goal) => bestPeer(goal, results)?.page,
        );
        const isWanted = (page: PageName): boolean =>
          round === 1 || !!chosenPages || page === 'chat' || bars.includes(page);
        for (const page of pages.filter(isWanted)) await results.measure(page, workload, round);
      }
    }
    printGoals(results);
    for (const workload of workloads) printWorkload(results, workload, pages);
  },
  async scaling() {
    for (const workload of SERIES.flat()) await results.measure('chat', workload);
    printScaling(results, SERIES);
  },
  async ways() {
    for (const page of keys(WAYS)) {
      for (const workload of WAYS[page]) await results.measure(page, workload);
    }
    printWays(results, WAYS);
  },
  switches: () => reportSwitches(rig),
  bytes: () =>
    reportTurnBytes(
      rig,
      pages.filter((page) => !PAGES[page].way && page !== 'control'),
    ),
};

try {
  console.log(
    `Chromium ${rig.browser.version()}, ${cpus().length} cores of ${cpus()[0]?.model}.\n`,
  );
  for (const suite of suites) await run[suite]();
  console.log(`The machine's five-minute load average at the end was ${loadavg()[1]!.toFixed(1)}.`);
} finally {
  await rig.browser.close();
  rig.server.stop();
}
