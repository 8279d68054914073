import {
  callOfTask,
  isUnfinished,
  segmentOf,
  writtenMessages,
  type WireCheckpoint,
  type WireTask,
} from '../wire/graph-events';
import { kindOf } from '../wire/messages';
import type { Call } from './calls';
import type { Scope } from './scope';

/**
 * Pairs a checkpoint's tasks with the calls that they ran. A finished task names its call. The
 * others are numbered in the order of the calls that were still unanswered, which is trusted only
 * if the count and every finished task agree.
 */
function linkTasks(scope: Scope, { values, tasks }: WireCheckpoint): Map<WireTask, Call> {
  const messages = values?.messages ?? [];
  const index = messages.findLastIndex((message) => kindOf(message) === 'ai');
  const round = scope.log.entries.get(messages[index]?.id ?? '')?.calls ?? [];
  const pushed = tasks.filter((task) => task.path?.[0] === '__pregel_push');

  const finished = new Set(pushed.map(callOfTask));
  const answered = new Set(messages.slice(index + 1).map((message) => message.tool_call_id));
  const run = round.filter(({ id }) => finished.has(id) || !answered.has(id));
  const numbered = (task: WireTask): Call | undefined => run[Number(task.path?.[1])];
  const isInOrder =
    run.length === pushed.length &&
    pushed.every(numbered) &&
    pushed.every((task) => !task.result || numbered(task)?.id === callOfTask(task));

  const links = new Map<WireTask, Call>();
  for (const task of pushed) {
    const call = isInOrder ? numbered(task) : round.find(({ id }) => id === callOfTask(task));
    if (call) links.set(task, call);
  }
  // A node that runs all calls in one task is still a sure link when there is only one.
  const [only] = tasks;
  if (only?.name === 'tools' && pushed.length === 0 && run.length === 1 && run[0]) {
    links.set(only, run[0]);
  }
  return links;
}

/** Takes only a checkpoint's links, since the stream has yet to tell how its calls end. */
export function linkStreams(
  scope: Scope,
  checkpoint: WireCheckpoint,
  path: readonly string[],
): void {
  for (const [task, call] of linkTasks(scope, checkpoint)) {
    scope.streams.link([...path, segmentOf(task)].join('|'), call);
  }
}

/** Learns from a checkpoint where each call's graph is stored, and how the calls ended. */
export function readTasks(
  scope: Scope,
  checkpoint: WireCheckpoint,
  path: readonly string[] = [],
): Map<WireTask, Call> {
  const links = linkTasks(scope, checkpoint);
  for (const [task, call] of links) {
    scope.streams.track(task, path, call);
    // A later turn drops the results of a step that did not finish.
    const answer = writtenMessages(task.result).find((message) => message.tool_call_id === call.id);
    if (answer) scope.calls.answer(answer, call);
    if (call.card && !call.card.hasStartTime && checkpoint.created_at) {
      call.card.update({ startedAt: Date.parse(checkpoint.created_at) });
    }
  }
  return links;
}

/** Raises the interrupts of a graph's latest checkpoint. A task that has ended can still list its own. */
export function raiseInterrupts(
  scope: Scope,
  checkpoint: WireCheckpoint,
  isPending: (id: string) => boolean,
  path: readonly string[] = [],
): void {
  const links = readTasks(scope, checkpoint, path);
  for (const task of checkpoint.tasks) {
    const pending = task.interrupts?.filter(({ id = '' }) => isPending(id)) ?? [];
    if (task.error || pending.length === 0 || !isUnfinished(task)) continue;
    const card = scope.streams.cardOf(task, path);
    if (card) card.scope.raise(pending);
    else scope.raise(pending, links.get(task));
  }
}

/** Gives a card to every task of a subagent's node, oldest checkpoint first. */
export function readNodeTasks(
  scope: Scope,
  history: readonly WireCheckpoint[],
  nodes: ReadonlySet<string>,
): void {
  for (const checkpoint of history) {
    const tasks = checkpoint.tasks.filter((task) => nodes.has(task.name));
    if (tasks.length === 0) continue;
    // A card follows the message that was the latest when its task started.
    // The latest state already holds what its finished tasks wrote, so the one before it stands in.
    const isHead = checkpoint === history.at(-1);
    const before = isHead && tasks.some((task) => task.result) ? history.at(-2) : checkpoint;
    scope.snapshot(before?.values ?? {});
    for (const task of tasks) {
      scope.streams.track(task, []);
      if (!isHead && !task.result && !task.error) {
        scope.streams.cardOf(task)?.update({ status: 'stopped' });
      }
    }
  }
}
