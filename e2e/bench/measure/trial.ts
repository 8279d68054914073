import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser } from '@playwright/test';
import { OUTPUT } from '../build.js';
import { addressOf, PAGES, type PageName } from '../pages.js';
import { now } from '../replay/playback.js';
import { markersIn } from '../replay/prose.js';
import type { ReplayServer } from '../replay/server.js';
import type { Thread } from '../replay/thread.js';
import { scriptOf, type WorkloadName } from '../workloads.js';
import { checkText } from './check.js';
import type { Observations } from './probe.js';
import { quantile } from './statistics.js';
import { Tab } from './tab.js';

/** After this long, a page that has not caught up is measured as it stands. */
export const TIME_LIMIT = 30_000;
/** Work that a page does this soon after its last word is counted too. */
const AFTERMATH = 300;

export interface Rig {
  readonly browser: Browser;
  readonly server: ReplayServer;
  readonly isProfiling?: boolean;
}

/** One page's figures for one workload, in milliseconds and bytes. */
export interface Figures {
  /** From the start of navigation until the thread's last message is painted. */
  openTime?: number;
  openHeap?: number;
  openNodes?: number;
  work: number;
  script: number;
  layout: number;
  frameRate: number;
  longestTask: number;
  updateRate: number;
  lag: number;
  worstLag: number;
  heap: number;
  bytes: number;
  /** 1 if the page met the time limit, else 0. */
  finished: number;
}

/** Opens a workload's thread on a page, sends a message, and checks the page's text. */
export async function runTrial(rig: Rig, name: PageName, workload: WorkloadName): Promise<Figures> {
  const thread = rig.server.add(scriptOf(workload));
  const tab = await Tab.open(rig.browser);
  const file = join(OUTPUT, `${name}.${workload}`);
  try {
    const saveOpening = rig.isProfiling && (await tab.profile(`${file}.open.cpuprofile`));
    await tab.page.goto(addressOf(rig.server.url, name, thread.id));
    const opening = await measureOpening(tab, thread);
    if (saveOpening) await saveOpening();

    const send = await tab.type('Go ahead.');
    await sleep(500);
    const saveRun = rig.isProfiling && (await tab.profile(`${file}.cpuprofile`));
    const run = await measureRun(tab, thread, send);
    if (saveRun) await saveRun();

    if (run.finished) await checkText(tab.page, thread.script, !PAGES[name].isPlain);
    if (tab.errors[0]) throw tab.errors[0];
    return { ...opening, ...run };
  } catch (cause) {
    await tab.page.screenshot({ path: `${file}.png`, timeout: 5000 }).catch(() => undefined);
    throw new Error(`${name} failed ${workload}. See ${file}.png.`, { cause });
  } finally {
    await tab.close();
    rig.server.clear();
  }
}

const isInTime = (work: Promise<unknown>): Promise<boolean> =>
  Promise.race([work.then(() => true), sleep(TIME_LIMIT, false, { ref: false })]);

async function measureOpening(tab: Tab, { script }: Thread): Promise<Partial<Figures>> {
  const marker = markersIn(script.history.at(-1)?.content ?? '').at(-1);
  if (!marker) return {};
  if (!(await isInTime(tab.reach(marker)))) throw tab.errors[0] ?? new Error('It did not open.');
  const { start, paints } = await tab.page.evaluate(() => probe.read());
  const { heap, nodes } = await tab.memory();
  const openTime = paints.find((paint) => paint.marker === marker)!.at - start;
  return { openTime, openHeap: heap, openNodes: nodes };
}

async function measureRun(tab: Tab, thread: Thread, send: () => Promise<void>): Promise<Figures> {
  const marker = markersIn(thread.script.replies.at(-1)!.chunks.join('')).at(-1)!;
  const bytesBefore = thread.bytes;
  const before = await tab.work();
  await tab.page.evaluate(() => probe.reset());
  const finished = await isInTime(Promise.all([tab.reach(marker), send()]));
  await sleep(AFTERMATH);
  const after = await tab.work();
  const seen = await tab.page.evaluate(() => (probe.stop(), probe.read()));
  const end = now();
  if (!thread.playback) throw tab.errors[0] ?? new Error('It started no run.');

  return {
    work: after.total - before.total,
    script: after.script - before.script,
    layout: after.layout - before.layout,
    frameRate: (1000 * seen.frames) / (end - seen.start),
    longestTask: seen.longestTask,
    ...timeliness(seen, thread.playback.markerTimes, end),
    heap: finished ? (await tab.memory()).heap : NaN,
    bytes: thread.bytes - bytesBefore,
    finished: Number(finished),
  };
}

/** Compares when each marker was sent with when it, or a later one, was first painted. */
function timeliness({ paints }: Observations, sent: Map<number, number>, end: number) {
  const paintOf = (marker: number): number =>
    paints.find((paint) => paint.marker >= marker)?.at ?? end;
  const markers = [...sent.keys()];
  const lags = markers.map((marker) => paintOf(marker) - sent.get(marker)!);
  const [first, last] = [sent.get(markers[0]!)!, paintOf(markers.at(-1)!)];
  return {
    updateRate:
      (1000 * paints.filter(({ at }) => at >= first && at <= last).length) / (last - first),
    lag: quantile(lags, 0.5),
    worstLag: quantile(lags, 0.95),
  };
}
