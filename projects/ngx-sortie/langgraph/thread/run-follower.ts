import type { Feed } from '../client/feed';
import type { RunEnd, RunHandle } from '../client/wire';
import type { Scope } from '../translate/scope';
import type { Translation } from '../translate/translation';

/** Reads a run into the transcripts under `top`. */
export async function followRun(
  run: RunHandle,
  top: Scope,
  translation: Translation,
  feed: Feed,
): Promise<RunEnd> {
  top.getsSnapshots = run.hasSnapshots;
  return run.read(
    {
      receive: (event) => {
        try {
          top.receive(event);
        } finally {
          feed.send();
        }
      },
      needsTasks: (event) => top.streams.needsTasks(event),
      rewind: () => translation.scopesUnder(top).forEach((scope) => scope.drafts.rewind()),
      warn: (message) => feed.send({ type: 'warning', message }),
    },
    feed.signal,
  );
}

/** Ends a run's part in the transcripts under `top`. */
export function closeRun(top: Scope, translation: Translation, isSuccess: boolean): void {
  for (const scope of translation.scopesUnder(top)) scope.close(isSuccess);
}
