import { medians } from './measure/statistics.js';
import { runTrial, type Figures, type Rig } from './measure/trial.js';
import type { PageName } from './pages.js';
import { seconds } from './table.js';
import type { WorkloadName } from './workloads.js';

/** A page's medians for a workload. */
export interface Result extends Figures {
  readonly page: PageName;
  readonly runs: number;
}

/** The trials of one run of the benchmark. */
export class Results {
  private readonly trials = new Map<string, Figures[]>();

  constructor(private readonly rig: Rig) {}

  /** Runs a trial, unless there are `count` already. A failure fails the benchmark, at its end. */
  async measure(page: PageName, workload: WorkloadName, count = 1): Promise<void> {
    const key = `${page} ${workload}`;
    const earlier = this.trials.get(key) ?? [];
    if (earlier.length >= count) return;
    try {
      const figures = await runTrial(this.rig, page, workload);
      this.trials.set(key, [...earlier, figures]);
      const { work, script, layout } = figures;
      console.error(
        `${key}: ${seconds(work)} (script ${seconds(script)}, style and layout ${seconds(layout)})`,
      );
    } catch (error) {
      console.error(error);
      process.exitCode = 1;
    }
  }

  /** The results of those of these pages that have any. */
  of(workload: WorkloadName, pages: readonly PageName[]): Result[] {
    return pages.flatMap((page) => {
      const trials = this.trials.get(`${page} ${workload}`);
      return trials ? [{ ...medians(trials), page, runs: trials.length }] : [];
    });
  }
}
