import { dequal } from 'dequal/lite';
import type { State } from 'ngx-sortie';
import type { WireUpdate } from '../wire/graph-events';

function isRecord(value: unknown): value is State {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/**
 * The state after a node's write, for runs that send no snapshots. The graph's reducers are
 * unknown here, so objects merge by key, as Deep Agents' files do, and other values are replaced.
 */
export function mergeState(state: State, update: WireUpdate): State {
  const { messages, ...written } = update;
  let next = state;
  for (const [key, value] of Object.entries(written)) {
    const old = state[key];
    const merged =
      isRecord(value) && isRecord(old)
        ? Object.fromEntries(
            Object.entries({ ...old, ...value }).filter(([name]) => value[name] !== null),
          )
        : value;
    const isNothing = old === undefined && (value === null || dequal(value, {}));
    if (!isNothing && !dequal(old, merged)) next = { ...next, [key]: merged };
  }
  return next;
}
