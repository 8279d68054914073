import { TransportError } from 'ngx-sortie';
import { roleOf } from '../content/message';
import { idOf, type History } from '../requests/history';
import type { Cut } from '../translate/translator';
import { messagesIn, type WireCheckpoint, type WireValues } from '../wire/graph-events';
import { idAt, type WireMessage } from '../wire/messages';

/** Where a new branch starts. */
export interface Fork {
  readonly checkpointId: string | undefined;
  /** The state up to the message that it follows. */
  readonly values: WireValues;
  /** The messages of that state which the checkpoint lacks, and the run has to bring. */
  readonly missing: readonly WireMessage[];
}

/** Finds the last checkpoint that has nothing of what follows a cut. */
export async function findFork(history: History, cut: Cut, messagesKey: string): Promise<Fork> {
  const { earlier, laterIds, turn, isWhole } = cut;
  const earlierIds = new Set(earlier.map(idAt));
  const listOf = ({ values }: WireCheckpoint): readonly WireMessage[] =>
    messagesIn(values?.[messagesKey]);
  const userIdsOf = (checkpoint: WireCheckpoint): string[] =>
    listOf(checkpoint).flatMap((each, at) => (roleOf(each) === 'user' ? idAt(each, at) : []));
  // A user's message that is on neither side belongs to another branch.
  const isBefore = (checkpoint: WireCheckpoint): boolean =>
    !listOf(checkpoint).some((each, at) => laterIds.has(idAt(each, at))) &&
    (!isWhole || userIdsOf(checkpoint).every((id) => earlierIds.has(id)));
  const isRight = (checkpoint: WireCheckpoint): boolean =>
    !turn || userIdsOf(checkpoint).includes(turn);

  const found =
    isWhole && earlier.length === 0
      ? await history.find({ metadata: { step: -1 } })
      : await history.lastBefore({ turn }, isBefore, isRight);
  if (!found) {
    throw new TransportError('The server has no checkpoint to go on from.', 'unavailable');
  }
  const stored = listOf(found);
  const storedIds = new Set(stored.map(({ id }) => id));
  const last = earlier.findLastIndex(({ id }) => id && storedIds.has(id));
  const missing = earlier.slice(last + 1).filter(({ id }) => id);
  const values = { ...found.values, [messagesKey]: [...stored, ...missing] };
  return { checkpointId: idOf(found), values, missing };
}
