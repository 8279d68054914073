import { textOf } from '../content/message';
import { readFailure } from '../wire/errors';
import { isUnfinished, messagesIn, type WireCheckpoint } from '../wire/graph-events';
import { kindOf } from '../wire/messages';
import { childOf, ROOT } from '../wire/namespace';
import type { NoteRecords, WorkNote } from './notes';

/**
 * Makes the notes that a live reader would have made of the tasks of `subagentNodes`, for runs that
 * nobody read. `lineage` is their checkpoints, oldest first.
 */
export function notesFromHistory(
  lineage: readonly WireCheckpoint[],
  nodes: readonly string[],
  messagesKey: string,
  firstOrder: number,
): NoteRecords {
  const records: Record<string, unknown> = {};
  let order = firstOrder;
  for (const [index, checkpoint] of lineage.entries()) {
    const isHead = index === lineage.length - 1;
    // The latest state already holds what its finished tasks wrote, so the one before it stands in.
    const before =
      isHead && !checkpoint.tasks.every(isUnfinished) ? lineage[index - 1] : checkpoint;
    const earlier = messagesIn(before?.values?.[messagesKey]).flatMap(({ id }) => id ?? []);
    for (const task of checkpoint.tasks.filter(({ name }) => nodes.includes(name))) {
      const own = messagesIn(task.result?.[messagesKey]).filter(
        ({ id }) => !earlier.includes(id ?? ''),
      );
      const last = own.findLast((message) => kindOf(message) === 'ai');
      const failure = task.error ? readFailure(task.error) : undefined;
      const note: WorkNote = {
        kind: 'card',
        id: childOf(ROOT, task),
        name: task.name,
        after: earlier.slice(-1),
        order: order++,
        status: task.result ? 'complete' : isHead && !failure ? 'running' : 'stopped',
        ...(failure?.isAbort === false && {
          status: 'error',
          error: { message: failure.message, code: 'run' },
        }),
        result: last && textOf(last),
        owns: own.flatMap(({ id }) => id ?? []),
      };
      records[`work:${note.id}`] = note;
    }
    const runId = checkpoint.metadata?.run_id;
    if (runId) records[`run:${runId}`] = true;
  }
  return records;
}
