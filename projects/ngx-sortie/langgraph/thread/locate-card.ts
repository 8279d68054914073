import type { Card } from '../translate/card';
import { readTasks } from '../translate/checkpoints';
import {
  segmentOf,
  writtenMessages,
  type WireCheckpoint,
  type WireTask,
} from '../wire/graph-events';
import { kindOf } from '../wire/messages';
import { locateBatched } from './batched-streams';
import type { History } from './history';

/** Finds a subagent's namespace in the checkpoint that its parent dispatched it from. */
export async function locateCard(
  card: Card,
  history: History,
  apply: (job: () => void) => void,
  path: readonly string[] = [],
): Promise<string | undefined> {
  const { parent } = card;
  const messageId = card.call?.messageId ?? '';
  const wroteIt = (task: WireTask): boolean =>
    writtenMessages(task.result).some(({ id }) => id === messageId);
  const ranItsRound = (checkpoint: WireCheckpoint): boolean => {
    const latest = checkpoint.values?.messages?.findLast((each) => kindOf(each) === 'ai');
    const runsTools = checkpoint.tasks.some(
      (task) => task.path?.[0] === '__pregel_push' || task.name === 'tools',
    );
    // Other rounds on the way are read too, which saves their cards the search.
    if (runsTools) apply(() => readTasks(parent, checkpoint, path));
    return runsTools && latest?.id === messageId;
  };
  // Reaching the task that wrote the call, with no round seen, means that it ran the round itself.
  const isBefore = ({ values, tasks }: WireCheckpoint): boolean =>
    tasks.some(wroteIt) && !values?.messages?.some(({ id }) => id === messageId);
  const namespace = parent.namespaceAt(path);
  const checkpoint = await history.find((each) => ranItsRound(each) || isBefore(each), {
    namespace,
    turn: namespace ? undefined : parent.log.turnOf(messageId),
  });
  if (card.namespace || !checkpoint) return card.namespace;

  const writer = isBefore(checkpoint) && checkpoint.tasks.find(wroteIt);
  if (writer) return locateCard(card, history, apply, [...path, segmentOf(writer)]);
  const [task, ...others] = checkpoint.tasks;
  if (task && others.length === 0) {
    const calls = parent.log.entries.get(messageId)?.calls ?? [];
    await locateBatched(parent, [...path, segmentOf(task)].join('|'), calls, history);
  }
  return card.namespace;
}
