// How a thread is laid out in a store. A turn, each run and each background stream is a record of
// its own, so a save costs the same in a long thread, and no tab writes over another's work.
import { TransportError } from 'ngx-sortie';
import { isRecord, jsonOrText } from '../wire/json';
import {
  FORMAT_VERSION,
  type StoredHeader,
  type StoredRun,
  type StoredStream,
  type StoredTurn,
} from './format';

/** Records to write, by key. `null` deletes one. */
export type Changes = Record<string, string | null>;

/** The prefix of every thread's header. */
export const HEADERS = 'header/';

/** The key of a thread's header. It ends in a slash, so that it is the prefix of no other key. */
export function headerKey(threadId: string): string {
  return `${HEADERS}${encodeURIComponent(threadId)}/`;
}

/** The prefix of all other records of a thread. */
export function bodyPrefix(threadId: string): string {
  return `thread/${encodeURIComponent(threadId)}/`;
}

/** The record of a header. */
export function headerRecord(header: StoredHeader): Changes {
  return { [headerKey(header.id)]: encode(header) };
}

/** The record of a run or of a background stream. */
export function streamRecord(
  threadId: string,
  turnId: string,
  stream: StoredRun | StoredStream,
): Changes {
  return { [streamKey(threadId, turnId, stream)]: encode(stream) };
}

/** The records that turn one version of a turn into another. Either can be missing. */
export function turnChanges(
  threadId: string,
  before: StoredTurn | undefined,
  after: StoredTurn | undefined,
): Changes {
  const changes: Changes = {};
  const streamsOf = (turn?: StoredTurn): StoredStream[] => [
    ...(turn?.runs ?? []),
    ...(turn?.background ?? []),
  ];
  if (before) {
    if (!after) changes[turnPrefix(threadId, before.id)] = null;
    const gone = streamsOf(before).filter((stream) => !streamsOf(after).includes(stream));
    for (const stream of gone) changes[streamKey(threadId, before.id, stream)] = null;
  }
  if (after) {
    const { runs, background, ...turn } = after;
    if (before?.messages !== after.messages) changes[turnPrefix(threadId, turn.id)] = encode(turn);
    const added = streamsOf(after).filter((stream) => !streamsOf(before).includes(stream));
    for (const stream of added) Object.assign(changes, streamRecord(threadId, turn.id, stream));
  }
  return changes;
}

/** Puts a thread's records together into its turns, oldest first. Damaged ones are left out. */
export function toTurns(records: Readonly<Record<string, string>>): StoredTurn[] {
  const entries = Object.entries(records);
  const turns = new Map<string, StoredTurn & { runs: StoredRun[] }>();
  for (const [key, json] of entries.filter(([each]) => each.endsWith('/'))) {
    const turn = decode<StoredTurn>(json);
    if (Array.isArray(turn?.messages)) turns.set(key, { ...turn, runs: [], background: [] });
  }
  for (const [key, json] of entries) {
    const [, turnKey = '', kind] = /^(.*\/)(run|child):[^/]*$/.exec(key) ?? [];
    const turn = turns.get(turnKey);
    const stream = turn && decode<StoredRun>(json);
    if (Array.isArray(stream?.events)) turn?.[kind === 'run' ? 'runs' : 'background'].push(stream);
  }
  for (const { runs } of turns.values()) runs.sort((a, b) => a.index - b.index);
  return [...turns.values()].sort((a, b) => a.createdAt - b.createdAt || a.depth - b.depth);
}

/**
 * A record's value, or `undefined` if it is damaged. Throws for a format that this version does not
 * know, so that nothing is written over it.
 */
export function decode<T>(json: string, expected: number = FORMAT_VERSION): T | undefined {
  const record = jsonOrText(json);
  const { version, value } = isRecord(record) ? record : {};
  if (typeof version !== 'number' || version === expected) {
    return isRecord(value) ? (value as T) : undefined;
  }
  const message = `This thread was saved in format ${version}, and this page reads format ${expected}.`;
  throw new TransportError(message, 'storage');
}

function encode(value: object): string {
  return JSON.stringify({ version: FORMAT_VERSION, value });
}

function turnPrefix(threadId: string, turnId: string): string {
  return `${bodyPrefix(threadId)}${encodeURIComponent(turnId)}/`;
}

function streamKey(threadId: string, turnId: string, stream: StoredRun | StoredStream): string {
  const name = 'index' in stream ? `run:${stream.index}` : `child:${encodeURIComponent(stream.id)}`;
  return turnPrefix(threadId, turnId) + name;
}
