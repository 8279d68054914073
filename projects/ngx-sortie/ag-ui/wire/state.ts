import type { JsonPatch } from '@ag-ui/core';
import { dequal } from 'dequal/lite';
import { immutableJSONPatch } from 'immutable-json-patch';
import type { WireEvent } from './events';
import { isRecord } from './json';

/** An event that changes the state. */
export type StateEvent = WireEvent<'STATE_SNAPSHOT' | 'STATE_DELTA'>;

/** The state after an event. Throws if a patch does not apply. */
export function nextState(state: unknown, event: StateEvent): unknown {
  if (event.type === 'STATE_SNAPSHOT') return withoutMessages(event.snapshot);
  const hasMessages = isRecord(state) && 'messages' in state;
  const patch = event.delta.filter(({ path }) => hasMessages || !path.startsWith('/messages/'));
  return withoutMessages(immutableJSONPatch(state, patch));
}

/** The patch that turns one value into another. Its size follows what changed. */
export function patchBetween(before: unknown, after: unknown, path = ''): JsonPatch {
  if (dequal(before, after)) return [];
  if (Array.isArray(before) && Array.isArray(after) && after.length >= before.length) {
    return after.flatMap((value, index): JsonPatch => {
      if (index >= before.length) return [{ op: 'add', path: `${path}/-`, value }];
      return patchBetween(before[index], value, `${path}/${index}`);
    });
  }
  if (!isPatchable(before) || !isPatchable(after)) return [{ op: 'replace', path, value: after }];

  return Object.keys({ ...before, ...after }).flatMap((key): JsonPatch => {
    const at = `${path}/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`;
    if (!Object.hasOwn(after, key)) return [{ op: 'remove', path: at }];
    if (!Object.hasOwn(before, key)) return [{ op: 'add', path: at, value: after[key] }];
    return patchBetween(before[key], after[key], at);
  });
}

/** A patch cannot name the key `-`, which means the end of a list. */
function isPatchable(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && !Object.hasOwn(value, '-');
}

/** LangGraph and CrewAI repeat the whole conversation in the state. */
function withoutMessages(state: unknown): unknown {
  if (!isRecord(state)) return state;
  const { messages, ...rest } = state;
  const isMessage = (item: unknown): boolean =>
    isRecord(item) && 'content' in item && (item['role'] === 'user' || item['type'] === 'human');
  return Array.isArray(messages) && messages.some(isMessage) ? rest : state;
}
