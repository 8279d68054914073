import { TIME_LIMIT } from './measure/trial.js';
import { PAGES, type PageName } from './pages.js';
import type { Result, Results } from './results.js';
import { megabytes, printTable, seconds, times, whole } from './table.js';
import { scriptOf, WORKLOADS, type WorkloadName } from './workloads.js';

type Columns = Record<string, (result: Result) => string>;

const RUN: Columns = {
  'Main thread': ({ work, finished }) =>
    seconds(work) + (finished ? '' : `, cut off at ${TIME_LIMIT / 1000} s`),
  'Frames/s': ({ frameRate }) => whole(frameRate),
  'Longest task': ({ longestTask }) => (longestTask ? `${whole(longestTask)} ms` : '< 50 ms'),
  'Updates/s': ({ updateRate }) => whole(updateRate),
  'Lag, median / 95%': ({ lag, worstLag }) => `${whole(lag)} / ${whole(worstLag)} ms`,
  Heap: ({ heap }) => megabytes(heap),
  Bytes: ({ bytes }) => megabytes(bytes),
};

const OPENING: Columns = {
  'Time to paint': ({ openTime }) => seconds(openTime!),
  Heap: ({ openHeap }) => megabytes(openHeap!),
  'DOM nodes': ({ openNodes }) => whole(openNodes!),
};

const cells = (columns: Columns, result: Result): string[] =>
  Object.values(columns).map((show) => show(result));
const hasPast = (workload: WorkloadName): boolean => scriptOf(workload).history.length > 0;

/** Prints every figure of a workload, with a row for each page. */
export function printWorkload(
  results: Results,
  workload: WorkloadName,
  pages: readonly PageName[],
): void {
  const print = (heading: string, columns: Columns): void =>
    printTable(heading, [
      ['Page', ...Object.keys(columns), 'Runs'],
      ...results
        .of(workload, pages)
        .map((each) => [PAGES[each.page].title, ...cells(columns, each), String(each.runs)]),
    ]);
  const { title } = WORKLOADS[workload];
  print(title, hasPast(workload) ? OPENING : RUN);
  if (hasPast(workload)) print('Then an answer of 200 chunks at 20/s', RUN);
}

/** Prints `<chat>`'s figures for each series of workloads, from small to large. */
export function printScaling(results: Results, series: readonly (readonly WorkloadName[])[]): void {
  const runs = [['Workload', 'Growth', ...Object.keys(RUN)]];
  const openings = [['Workload', ...Object.keys(OPENING)]];
  for (const workloads of series) {
    let smaller: Result | undefined;
    for (const workload of workloads) {
      const [result] = results.of(workload, ['chat']);
      if (!result) continue;
      const { title } = WORKLOADS[workload];
      const growth = smaller ? times(result.work / smaller.work) : '';
      if (hasPast(workload)) openings.push([title, ...cells(OPENING, result)]);
      runs.push([
        hasPast(workload) ? `${title}, then answer` : title,
        growth,
        ...cells(RUN, result),
      ]);
      smaller = result;
    }
  }
  printTable('Larger inputs', runs);
  printTable('Opening larger threads', openings);
}

/** Prints the main-thread time of each way of use. */
export function printWays(
  results: Results,
  ways: Partial<Record<PageName, readonly WorkloadName[]>>,
): void {
  const rows = Object.entries(ways).flatMap(([page, workloads]) =>
    workloads.flatMap((workload) =>
      results
        .of(workload, [page as PageName])
        .map((each) => [PAGES[each.page].title, WORKLOADS[workload].title, ...cells(RUN, each)]),
    ),
  );
  printTable('Other ways of use', [['Page', 'Workload', ...Object.keys(RUN)], ...rows]);
}
