import { SubagentTracker } from '../tracker/subagent-tracker';
import type { Call } from '../translate/calls';
import { cluesIn } from '../translate/clues';
import type { Scope } from '../translate/scope';
import type { GraphEvent } from '../wire/graph-events';
import type { History } from './history';

/**
 * Finds the stored graphs of a task that ran several calls at once. Nothing links them to their
 * calls, so they are matched as live streams would be, by brief and by result.
 */
export async function locateBatched(
  scope: Scope,
  task: string,
  calls: readonly Call[],
  history: History,
): Promise<void> {
  const first = scope.namespaceOf(task);
  const namespaces = calls.map((_, index) => (index === 0 ? first : `${first}|${index}`));
  const checkpoints = await Promise.all(
    namespaces.map((namespace) => history.state({ namespace })),
  );

  const tracker = new SubagentTracker<string>({
    deliver: (id, namespace) => {
      const card = calls.find((call) => call.card?.id === id)?.card;
      if (card) card.namespace = namespace;
    },
  });
  scope.calls.register(tracker, calls);
  for (const [index, namespace] of namespaces.entries()) {
    const event: GraphEvent = {
      mode: 'values',
      namespace: [],
      data: checkpoints[index]?.values ?? {},
    };
    tracker.push(namespace, namespace, (known) => ({ ...cluesIn(event, known), agentName: null }));
  }
  for (const { card, outcome } of calls) if (card) tracker.finish(card.id, outcome?.text ?? '');
  tracker.close();
}
