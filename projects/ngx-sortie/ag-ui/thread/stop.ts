import { isCancelling, type StoredRun, type StoredTurn } from '../storage/format';
import { Conversation } from '../translate/conversation';
import { openThread, type OpenThread, type ThreadServices } from './open-thread';
import type { ThreadTree } from './thread-tree';

/** A run, and the id of its turn. */
type TurnRun = readonly [turnId: string, run: StoredRun];

/** Stops a thread's last run, or dismisses what it waits for. Rejects if the server was not told. */
export async function stopRun(thread: OpenThread, services: ThreadServices): Promise<void> {
  const { channel } = thread;
  channel.stopReader();
  const active = await channel.exclusively(async () => {
    const tree = await latestTree(thread, services);
    const runs = activeRuns(tree.path);
    // Interrupts that this page has not shown are not for it to dismiss.
    const isWaiting =
      tree === thread.tree && new Conversation(services.options, tree.path).interrupts.length > 0;
    await mark(tree, isWaiting ? runsOf(tree.path).slice(-1) : runs, 'stopped');
    return runs;
  });

  try {
    await Promise.all(active.map(([, run]) => services.endpoint.cancel(run.threadId, run.id)));
  } catch (error) {
    // It goes on at the server, so it can be rejoined and stopped again.
    await channel.exclusively(async () => {
      const tree = await latestTree(thread, services);
      const last = runsOf(tree.path).slice(-1);
      await mark(
        tree,
        last.filter(([, run]) => run.id === active.at(-1)?.[1].id),
        undefined,
      );
    });
    throw error;
  }
}

/** Stops all that still runs in a thread that is about to be deleted, as far as it can. */
export async function stopEverything(threadId: string, services: ThreadServices): Promise<void> {
  const { tree, channel } = openThread(threadId, services);
  channel.stopReader();
  if (!services.options.cancelUrl) return;
  // A thread that cannot be read, or a server that is down, must not keep it from being deleted.
  await tree.read().catch(() => undefined);
  for (const { runs, background } of tree.all) {
    for (const { id, ending } of [...runs, ...background]) {
      if (!ending) {
        services.endpoint.cancel(runs[0]?.threadId ?? threadId, id).catch(() => undefined);
      }
    }
  }
}

/** The page's own copy must stay as it is shown, so one that is outdated is not read again. */
async function latestTree({ tree }: OpenThread, services: ThreadServices): Promise<ThreadTree> {
  const latest = (await tree.isOutdated()) ? openThread(tree.id, services).tree : tree;
  await latest.read();
  return latest;
}

function runsOf(path: readonly StoredTurn[]): TurnRun[] {
  return path.flatMap(({ id, runs }) => runs.map((run): TurnRun => [id, run]));
}

/** The last run if it has not ended, and the cancellation that was clearing the way for it. */
function activeRuns(path: readonly StoredTurn[]): TurnRun[] {
  const runs = runsOf(path).slice(-2);
  return runs.filter(
    ([, run], index) => !run.ending && (index === runs.length - 1 || isCancelling(run)),
  );
}

async function mark(
  tree: ThreadTree,
  runs: readonly TurnRun[],
  ending: 'stopped' | undefined,
): Promise<void> {
  for (const [turnId, run] of runs) {
    run.ending = ending;
    run.stoppedAt = ending && Date.now();
    tree.saveEnding(turnId, run);
  }
  await tree.saver.saved;
}
