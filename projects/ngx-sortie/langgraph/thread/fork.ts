import { dequal } from 'dequal/lite';
import { TransportError } from 'ngx-sortie';
import { toWireMessage } from '../content/attachments';
import { roleOf } from '../content/message';
import type { MessageLog } from '../translate/message-log';
import type { WireCheckpoint, WireValues } from '../wire/graph-events';
import { idAt, type WireMessage } from '../wire/messages';
import type { History } from './history';

/** Where a new branch starts. */
export interface Fork {
  readonly checkpointId: string | undefined;
  /** The state up to the message that it follows. */
  readonly values: WireValues;
  /** The messages of that state which the checkpoint lacks, and the run has to bring. */
  readonly missing: readonly WireMessage[];
}

/** The messages up to this one, with the tool results that belong to it. */
function messagesUpTo(
  messageId: string | null,
  stored: readonly WireMessage[],
  log: MessageLog,
): WireMessage[] {
  const shown = [...log.entries.values()].map(({ data }) => data);
  const wanted = shown.slice(0, shown.findIndex(({ id }) => id === messageId) + 1);
  const places = new Map(stored.map((message, index) => [idAt(message, index), index]));
  const lastStored = wanted.findLastIndex(({ id }) => places.has(id));
  const place = places.get(wanted[lastStored]?.id ?? '') ?? -1;
  const end = stored.findIndex((message, index) => index > place && roleOf(message));
  // A run that was stopped at once may never have stored the user's message.
  const unstored = wanted.slice(lastStored + 1).filter(({ role }) => role === 'user');
  return [...(end < 0 ? stored : stored.slice(0, end)), ...unstored.map(toWireMessage)];
}

/** Finds the last checkpoint before anything that follows this message on the branch that is shown. */
export async function findFork(
  history: History,
  head: WireCheckpoint,
  log: MessageLog,
  messageId: string | null,
): Promise<Fork> {
  const messages =
    messageId === null ? [] : messagesUpTo(messageId, head.values?.messages ?? [], log);
  const leadsThere = ({ values }: WireCheckpoint): boolean =>
    (values?.messages ?? []).every(({ id, content }, index) =>
      id ? id === messages[index]?.id : dequal(content, messages[index]?.content),
    );
  const where = messageId === null ? { metadata: { step: -1 } } : { turn: log.turnOf(messageId) };
  const found = await history.find(leadsThere, { ...where, limit: 1 });
  if (!found) {
    throw new TransportError('The server has no checkpoint to go on from.', 'unavailable');
  }
  return {
    checkpointId: found.checkpoint?.checkpoint_id ?? undefined,
    values: { ...found.values, messages },
    missing: messages.slice(found.values?.messages?.length ?? 0),
  };
}
