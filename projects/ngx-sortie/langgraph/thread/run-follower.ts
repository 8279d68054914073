import type { Feed } from '../client/feed';
import { pause } from '../client/rejoin';
import type { RunEnd, RunHandle } from '../client/wire';
import { linkStreams } from '../translate/checkpoints';
import type { Scope } from '../translate/scope';
import type { Translation, UnlinkedStep } from '../translate/translation';
import type { History } from './history';

/** When to ask for a step's checkpoint, which the server stores while the step already runs. */
const LOOKUP_WAITS = [0, 250, 1000];

/** Gets the exact links of one step from its checkpoint, for a run that streams no tasks. */
async function lookUpLinks(
  { scope, path, task }: UnlinkedStep,
  history: History,
  feed: Feed,
): Promise<void> {
  const namespace = scope.namespaceAt(path);
  for (const wait of LOOKUP_WAITS) {
    await pause(wait, feed.signal);
    if (scope.calls.open.length === 0) return;
    const checkpoint = await history.state({ namespace });
    feed.signal.throwIfAborted();
    if (!checkpoint.tasks.some(({ id }) => task.endsWith(id))) continue;
    linkStreams(scope, checkpoint, path);
    return feed.send();
  }
}

/** Reads a run into the transcripts under `top`. */
export function followRun(
  run: RunHandle,
  top: Scope,
  translation: Translation,
  history: History,
  feed: Feed,
): Promise<RunEnd> {
  top.getsSnapshots = false;
  const lookUp = (): void => {
    for (const step of translation.unlinked.splice(0)) {
      // Without its links, a step's streams are still matched by their results.
      lookUpLinks(step, history, feed).then(lookUp, () => undefined);
    }
  };
  return run.read(
    {
      receive: (event) => {
        top.getsSnapshots ||= event.mode === 'values' && event.namespace.length === 0;
        try {
          top.receive(event);
        } finally {
          feed.send();
        }
        if (translation.unlinked.length > 0) lookUp();
      },
      rewind: () => translation.scopesUnder(top).forEach((scope) => scope.drafts.rewind()),
      restart: () => translation.scopesUnder(top).forEach((scope) => scope.drafts.discard()),
      warn: (message) => feed.send({ type: 'warning', message }),
    },
    feed.signal,
  );
}

/** Ends a run's part in the transcripts under `top`. */
export function closeRun(top: Scope, translation: Translation, isSuccess: boolean): void {
  for (const scope of translation.scopesUnder(top)) scope.close(isSuccess);
}
