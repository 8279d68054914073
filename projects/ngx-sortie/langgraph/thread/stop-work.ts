import { threadPath, unlessRefused, type Api } from '../requests/api';
import { Runs } from '../requests/runs';
import { isRecord, type WireCheckpoint } from '../wire/graph-events';
import { isActive } from '../wire/runs';

/** Stops a thread's run and its background tasks, which nothing could reach once it is deleted. */
export async function stopWorkOf(api: Api, threadId: string): Promise<void> {
  const state = api.json<WireCheckpoint | undefined>(threadPath(threadId, 'state'));
  const { values } = (await unlessRefused(state, () => undefined)) ?? {};
  const tasks = values?.['asyncTasks'] ?? values?.['async_tasks'];
  const ids = [threadId, ...Object.keys(isRecord(tasks) ? tasks : {})];
  const busy = (await api.findThreads(ids, api.lifetime)).filter(({ status }) => status === 'busy');
  await Promise.all(
    busy.map(async ({ thread_id: id }) => {
      const runs = new Runs(api, id);
      const run = await runs.active(api.lifetime);
      if (run && isActive(run)) await runs.cancel(run.run_id);
    }),
  );
}
