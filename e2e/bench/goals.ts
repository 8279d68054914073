import { PAGES, PEERS } from './pages.js';
import type { Result, Results } from './results.js';
import { megabytes, printTable, seconds, times, whole } from './table.js';
import type { WorkloadName } from './workloads.js';

interface Goal {
  readonly title: string;
  readonly workload: WorkloadName;
  readonly figure: 'work' | 'frameRate' | 'openTime' | 'openHeap';
  readonly format: (value: number) => string;
  /** How many times better than the best peer `<chat>` should be. */
  readonly ratio: number;
}

const work = { figure: 'work', format: seconds } as const;

export const GOALS: readonly Goal[] = [
  { title: '16 children: main thread', workload: 'children-16', ...work, ratio: 2.5 },
  {
    title: '64 children: frames/s',
    workload: 'children-64',
    figure: 'frameRate',
    format: whole,
    ratio: 8,
  },
  { title: '64 KB answer: main thread', workload: 'answer-64', ...work, ratio: 2.5 },
  {
    title: '2,000 messages: time to open',
    workload: 'thread-2000',
    figure: 'openTime',
    format: seconds,
    ratio: 10,
  },
  {
    title: '2,000 messages: heap',
    workload: 'thread-2000',
    figure: 'openHeap',
    format: megabytes,
    ratio: 3,
  },
  { title: 'Then an answer: main thread', workload: 'thread-2000', ...work, ratio: 5 },
];

/** How many times better one result is than another. */
const lead = ({ figure }: Goal, one: Result, other: Result): number =>
  (other[figure]! / one[figure]!) ** (figure === 'frameRate' ? -1 : 1);

export const bestPeer = (goal: Goal, results: Results): Result | undefined =>
  results.of(goal.workload, PEERS).sort((a, b) => lead(goal, b, a) - 1)[0];

export function printGoals(results: Results): void {
  const rows = GOALS.flatMap((goal) => {
    const [ours] = results.of(goal.workload, ['chat']);
    const [control] = results.of(goal.workload, ['control']);
    const peer = bestPeer(goal, results);
    if (!ours || !peer) return [];
    const [useStream] = results.of(goal.workload, ['use-stream']);
    const show = (result?: Result): string => (result ? goal.format(result[goal.figure]!) : '');
    const ratio = lead(goal, ours, peer);
    const verdict = `${goal.ratio}×, ${ratio >= goal.ratio ? 'met' : 'not met'}`;
    const best = `${show(peer)} (${PAGES[peer.page].title})`;
    return [
      [
        goal.title,
        show(ours),
        best,
        show(control),
        times(ratio),
        verdict,
        useStream ? times(lead(goal, ours, useStream)) : '',
      ],
    ];
  });
  printTable('Against the best peer', [
    ['Measure', '`<chat>`', 'Best peer', 'Control', 'Lead', 'Goal', 'Lead over `useStream`'],
    ...rows,
  ]);
}
