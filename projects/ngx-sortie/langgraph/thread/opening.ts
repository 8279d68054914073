import { messagesKeyOf } from '../config';
import type { StoredThread } from '../requests/api';
import { idOf, type History } from '../requests/history';
import type { NoteRecords } from '../translate/notes';
import { notesFromHistory } from '../translate/notes-from-history';
import type { WireCheckpoint } from '../wire/graph-events';
import { isActive } from '../wire/runs';
import type { KnownRun, Thread } from './thread-reader';

/** All that is fetched to open a thread. */
export interface Opening {
  readonly thread: StoredThread | undefined;
  readonly notes: StoredThread | undefined;
  readonly checkpoint: WireCheckpoint;
  readonly run: KnownRun | undefined;
}

/** Fetches a thread's latest checkpoint, its notes, and its latest run where that says more. */
export async function fetchOpening(
  { api, runs }: Thread,
  history: History,
  notesId: string,
  signal: AbortSignal,
): Promise<Opening> {
  const [found, checkpoint] = await Promise.all([
    api.findThreads([runs.threadId, notesId], signal),
    history.latest(),
  ]);
  const [thread, notes] = [runs.threadId, notesId].map((id) =>
    found.find(({ thread_id }) => thread_id === id),
  );

  const isBusy = thread?.status === 'busy';
  const isFinished = checkpoint.next.length + checkpoint.tasks.length === 0;
  if (thread?.status === 'idle' && isFinished) {
    const run = { run_id: checkpoint.metadata?.run_id ?? '', status: 'success' } as const;
    return { thread, notes, checkpoint, run };
  }
  const run = await (isBusy ? runs.active(signal) : runs.latest(signal));
  const isPaused = checkpoint.tasks.some(({ interrupts }) => interrupts?.length);
  // The run may have ended after the checkpoint was read.
  const mayBeStale = !isActive(run) && (isBusy || (run?.status === 'success' && !isPaused));
  return { thread, notes, run, checkpoint: mayBeStale ? await history.latest() : checkpoint };
}

/** Makes the notes of `subagentNodes` for the runs before this checkpoint that nobody watched. */
export async function noteUnwatchedRuns(
  { api }: Thread,
  history: History,
  head: WireCheckpoint,
  activeRunId: string | undefined,
  notes: NoteRecords,
): Promise<NoteRecords> {
  const { subagentNodes = [] } = api.options;
  const messagesKey = messagesKeyOf(api.options);
  const isNoted = ({ metadata }: WireCheckpoint): boolean => `run:${metadata?.run_id}` in notes;
  if (subagentNodes.length === 0 || !idOf(head) || isNoted(head)) return {};

  const lineage = [head];
  for await (const checkpoint of history.walk({ before: idOf(head) })) {
    const wanted = lineage[0]?.parent_checkpoint?.checkpoint_id;
    if (!wanted || (idOf(checkpoint) === wanted && isNoted(checkpoint))) break;
    if (idOf(checkpoint) === wanted) lineage.unshift(checkpoint);
  }
  // The active run is about to be replayed, which notes it better.
  const ended = lineage.filter(({ metadata }) => !activeRunId || metadata?.run_id !== activeRunId);
  const made = notesFromHistory(ended, subagentNodes, messagesKey, Object.keys(notes).length);
  // What was noted live says more, unless the page was closed before the card ended.
  const isOpen = (note: unknown): boolean =>
    typeof note === 'object' && note !== null && 'status' in note && note.status === 'running';
  return Object.fromEntries(
    Object.entries(made).filter(([key]) => !(key in notes) || isOpen(notes[key])),
  );
}
