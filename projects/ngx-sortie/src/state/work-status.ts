import type { WorkStatus } from '../model/values';

/** Whether work in this status may still go on. */
export function isUnfinished(status: WorkStatus): boolean {
  return status === 'pending' || status === 'running' || status === 'suspended';
}

/** What becomes of unfinished work when the run or the subagent around it ends. */
export type Ending = 'complete' | 'suspended' | 'stopped' | 'unknown';

/** The status of work that had this one when the run around it ended. */
export function settled(status: WorkStatus, ending: Ending): WorkStatus {
  if (!isUnfinished(status)) return status;
  return ending === 'complete' ? 'stopped' : ending;
}
