import {
  callOfTask,
  messagesIn,
  SENT,
  type WireCheckpoint,
  type WireTask,
} from '../wire/graph-events';
import { kindOf } from '../wire/messages';

/**
 * Gives tool tasks their `path` where the server leaves it out, since that is what pairs an
 * unfinished task with its call. `callOfChild` asks the task's own graph which call started it.
 */
export async function withTaskPaths(
  checkpoint: WireCheckpoint,
  callOfChild: (task: WireTask) => Promise<string | undefined>,
): Promise<WireCheckpoint> {
  const { values, tasks } = checkpoint;
  if (tasks.length < 2 || tasks.some((task) => task.path || task.name !== 'tools')) {
    return checkpoint;
  }

  const ids = await Promise.all(tasks.map(async (task) => callOfTask(task) ?? callOfChild(task)));
  const messages = messagesIn(values?.['messages']);
  const index = messages.findLastIndex((message) => kindOf(message) === 'ai');
  const answered = new Set(messages.slice(index + 1).map((message) => message.tool_call_id));
  const pushed = (messages[index]?.tool_calls ?? [])
    .map((call) => call.id)
    .filter((id) => id && (ids.includes(id) || !answered.has(id)));
  return {
    ...checkpoint,
    tasks: tasks.map((task, at) => ({ ...task, path: [SENT, pushed.indexOf(ids[at])] })),
  };
}
