import { isRefusal, type Api } from './api';
import { isActive } from './wire';

/** Cancels a run, and waits until it has ended. */
export async function cancelRun(
  { runs, lifetime: signal }: Api,
  threadId: string,
  runId: string,
): Promise<void> {
  try {
    await runs.cancel(threadId, runId, true, 'interrupt', { signal });
  } catch (error) {
    // A run that has just ended cannot be cancelled, and need not be.
    if (!isRefusal(error) || isActive(await runs.get(threadId, runId, { signal }))) throw error;
  }
}

/** Ends the step that waits, so that its interrupts do not come back after a reload. */
export async function dropInterrupts(
  { threads, lifetime: signal }: Api,
  threadId: string,
): Promise<void> {
  await threads.updateState(threadId, { values: null, as_node: '__end__' }, signal);
}
