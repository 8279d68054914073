import type { Clues } from '../tracker/match';
import {
  isList,
  writtenMessages,
  type GraphEvent,
  type WireUpdate,
  type WireValues,
} from '../wire/graph-events';
import { kindOf, type WireMessage } from '../wire/messages';
import { textOf } from '../content/message';

/** The graph's state as this event shows it. A task that was not sent its own input starts from it. */
export function stateIn(event: GraphEvent): WireValues | undefined {
  if (event.mode === 'values') return event.data;
  if (event.mode !== 'tasks' || event.data.triggers?.includes('__pregel_push')) return undefined;
  const { input } = event.data;
  return input && !isList(input) && isList(input.messages) ? input : undefined;
}

/** What each node in an `updates` event wrote. */
export function* updatesIn(
  event: Extract<GraphEvent, { mode: 'updates' }>,
): Generator<[string, WireUpdate]> {
  for (const [node, updates] of Object.entries<WireUpdate | readonly WireUpdate[] | null>(
    event.data,
  )) {
    if (node.startsWith('__') || !updates) continue;
    for (const update of isList<WireUpdate>(updates) ? updates : [updates]) {
      if (update) yield [node, update];
    }
  }
}

/** What an event of an unbound stream adds to what is known of it. */
export function cluesIn(event: GraphEvent, known: Clues): Clues {
  if (event.namespace.length > 0) return {};
  if (event.mode === 'messages') {
    return { agentName: known.agentName ?? event.data[1]?.lc_agent_name ?? null };
  }

  const last = (messages: readonly WireMessage[], kind: string): string | undefined => {
    const message = messages.findLast((each) => kindOf(each) === kind);
    return message && textOf(message);
  };
  if (event.mode === 'updates') {
    const written = [...updatesIn(event)].flatMap(([, update]) => writtenMessages(update));
    return { finalText: last(written, 'ai') ?? known.finalText };
  }
  const messages = stateIn(event)?.messages ?? [];
  return {
    seed: known.seed ?? last(messages, 'human'),
    finalText: last(messages.slice(-1), 'ai') ?? known.finalText,
  };
}
