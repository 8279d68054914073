import { isRefusal, sleep } from 'ngx-sortie/http';
import { textOf } from '../content/message';
import { idOf, type History } from '../requests/history';
import type { Input, Need } from '../translate/io';
import {
  messagesIn,
  SENT,
  type WireCheckpoint,
  type WireTask,
  type WireValues,
} from '../wire/graph-events';
import { kindOf, type WireMessage } from '../wire/messages';
import { childOf } from '../wire/namespace';

/** When to ask for a graph's first checkpoint, which the server stores while the graph runs. */
const SEED_WAITS = [0, 100, 400];

type NeedOf<Type> = Extract<Need, { type: Type }>;

/** The messages under every key. */
function allMessagesIn(values: WireValues | null | undefined): WireMessage[] {
  return Object.values(values ?? {}).flatMap(messagesIn);
}

function runsTools({ tasks }: WireCheckpoint): boolean {
  return tasks.some((task) => task.path?.[0] === SENT || task.name === 'tools');
}

/** The state that a child graph started from, if the server keeps it. */
export async function findSeed(
  history: History,
  namespace: string,
  signal: AbortSignal,
): Promise<WireValues | undefined> {
  for (const wait of SEED_WAITS) {
    if (wait > 0) await sleep(wait, signal);
    const first = await history.find({ namespace, metadata: { step: 0 } });
    if (first?.values) return first.values;
  }
  return undefined;
}

/** Finds the checkpoint from which a message's calls ran, in a thread with no note of it. */
export async function findRound(
  history: History,
  need: NeedOf<'round'>,
  messagesKey: string,
  foundIn = need.namespace,
): Promise<Input | undefined> {
  const { namespace, messageId, earlier } = need;
  const listOf = ({ values }: WireCheckpoint): readonly WireMessage[] =>
    messagesIn(values?.[messagesKey]);
  const callerIn = (checkpoint: WireCheckpoint): WireMessage | undefined =>
    listOf(checkpoint).find(({ id }) => id === messageId);
  const writerIn = ({ tasks }: WireCheckpoint): WireTask | undefined =>
    tasks.find(({ result }) => allMessagesIn(result).some(({ id }) => id === messageId));
  const isBefore = (checkpoint: WireCheckpoint): boolean => {
    const list = listOf(checkpoint);
    const last = list.findLastIndex((message) => kindOf(message) !== 'tool');
    const calls = callerIn(checkpoint)?.tool_calls?.length ?? Infinity;
    return last < 0 || (earlier.has(list[last]?.id ?? '') && list.length - last <= calls);
  };
  const isRight = (checkpoint: WireCheckpoint): boolean =>
    callerIn(checkpoint) ? isBefore(checkpoint) && runsTools(checkpoint) : !!writerIn(checkpoint);

  const turn = foundIn === namespace ? need.turn : undefined;
  const near = await history.lastBefore({ namespace: foundIn, turn }, isBefore, (each) =>
    Boolean(callerIn(each) ?? writerIn(each)),
  );
  const checkpoint =
    !near || isRight(near)
      ? near
      : await history.find({ namespace: foundIn, before: idOf(near) }, isRight);
  if (!checkpoint) return undefined;

  // A task that wrote the call, with no round after it, ran the round in a graph of its own.
  const writer = callerIn(checkpoint) ? undefined : writerIn(checkpoint);
  if (writer) return findRound(history, need, messagesKey, childOf(foundIn, writer));
  const [task, ...others] = checkpoint.tasks;
  const calls = callerIn(checkpoint)?.tool_calls ?? [];
  const isBatched = task && others.length === 0 && task.path?.[0] !== SENT && calls.length > 1;
  const stateOf = async (at: number): Promise<WireValues> => {
    const child = `${task && childOf(foundIn, task)}${at > 0 ? `|${at}` : ''}`;
    return (await history.measure(child)).value.values ?? {};
  };
  const batch = isBatched ? await Promise.all(calls.map((_, at) => stateOf(at))) : [];
  return { type: 'round', namespace, foundIn, checkpoint, batch };
}

/** Finds the state that a summary was written from. */
export async function findEarlier(
  history: History,
  { summary, turn }: NeedOf<'earlier'>,
): Promise<Input | undefined> {
  const hasSummary = (values: WireValues | null | undefined): boolean =>
    allMessagesIn(values).some(
      (each) => each.id === summary.id && textOf(each) === textOf(summary),
    );
  const isBefore = ({ values }: WireCheckpoint): boolean => !hasSummary(values);
  const isRight = (each: WireCheckpoint): boolean =>
    isBefore(each) && each.tasks.some(({ result }) => hasSummary(result));
  const near = await history.lastBefore({ turn }, isBefore, isRight);
  const found = near && isRight(near) ? near : await history.find({}, isRight);
  return found?.values ? { type: 'earlier', values: found.values } : undefined;
}

/** Whether an error says that the server does not give something, whoever asks. */
export function isUnavailable(error: unknown): boolean {
  return isRefusal(error) && !(error instanceof Error && 'status' in error && error.status === 401);
}
