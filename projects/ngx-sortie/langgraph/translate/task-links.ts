import { callOfTask, SENT, type WireTask } from '../wire/graph-events';
import { kindOf, type WireMessage } from '../wire/messages';
import type { Call } from './calls';

/**
 * Pairs a checkpoint's tasks with the calls that they ran. A finished task names its call. The
 * others are numbered in the order of the calls that were still unanswered, which is trusted only
 * if the count and every finished task agree.
 */
export function linkTasks(
  tasks: readonly WireTask[],
  messages: readonly WireMessage[],
  round: readonly Call[],
): Map<WireTask, Call> {
  const sent = tasks.filter((task) => task.path?.[0] === SENT);
  const finished = new Set(sent.map(callOfTask));
  const results = messages.slice(messages.findLastIndex((each) => kindOf(each) === 'ai') + 1);
  const answered = new Set(results.map((message) => message.tool_call_id));
  const run = round.filter(({ id }) => finished.has(id) || !answered.has(id));
  const numbered = (task: WireTask): Call | undefined => run[Number(task.path?.[1])];
  const isInOrder =
    run.length === sent.length &&
    sent.every(numbered) &&
    sent.every((task) => !task.result || numbered(task)?.id === callOfTask(task));

  const links = new Map<WireTask, Call>();
  for (const task of sent) {
    const call = isInOrder ? numbered(task) : round.find(({ id }) => id === callOfTask(task));
    if (call) links.set(task, call);
  }
  // A node that runs all calls in one task is still a sure link when there is only one.
  const [only] = tasks;
  if (only?.name === 'tools' && sent.length === 0 && run.length === 1 && run[0]) {
    links.set(only, run[0]);
  }
  return links;
}
