import type { RunRequest } from 'ngx-sortie';
import type { Api } from '../client/api';
import type { Feed } from '../client/feed';
import type { StoredRun } from '../client/wire';
import { toWireMessage } from '../content/attachments';
import { BREAKPOINT } from '../content/interrupts';
import type { Translation } from '../translate/translation';
import { readFailure } from '../wire/errors';
import type { WireCheckpoint } from '../wire/graph-events';
import { BackgroundFollower } from './background-follower';
import { History } from './history';
import { Restorer } from './restorer';
import { closeRun, followRun } from './run-follower';
import type { Started } from './run-starter';

function failureIn({ tasks }: WireCheckpoint): string | undefined {
  const failures = tasks.flatMap(({ error }) => (error ? [readFailure(error)] : []));
  return failures.find((failure) => !failure.isAbort)?.message;
}

/** Tells one subscriber what the root's thread holds, and what its run does. */
export class RootFollower {
  readonly history: History;

  private readonly restorer: Restorer;
  private failure: string | undefined;

  constructor(
    private readonly api: Api,
    private readonly translation: Translation,
    private readonly feed: Feed,
    threadId: string,
  ) {
    this.history = new History(api, threadId, feed.signal);
    this.restorer = new Restorer(translation, this.history, feed);
  }

  /** Shows a stored checkpoint: its messages first, then the detail that takes more requests. */
  async show(checkpoint: WireCheckpoint, run: StoredRun | undefined): Promise<void> {
    await this.restorer.read(this.translation.root, checkpoint);
    await Promise.all([
      this.readDetail(checkpoint, run),
      this.restorer.examineBrokenTurns().catch(() => undefined),
    ]);
  }

  /** Applies what a request implies, now that the server has accepted it. */
  begin(request: RunRequest, { isRejoin, fork }: Started): void {
    const { translation } = this;
    const { root, interrupts } = translation;
    if (request.type === 'retry' && isRejoin) return;

    closeRun(root, translation, false);
    // A retry says again what the failed run had begun to say.
    for (const { drafts } of translation.scopesUnder(root)) {
      drafts.forgetCutShort(request.type === 'retry');
    }
    if (request.type === 'submit') {
      interrupts.keep(() => false);
      root.log.confirm(() => true);
      if (fork) {
        root.calls.leaveBranch();
        root.snapshot(fork.values);
      }
      root.calls.abandon();
      root.log.write(request.messages.map(toWireMessage));
      translation.needsSnapshot ||= request.state !== undefined;
    } else {
      const answered = request.type === 'resume' ? interrupts.toResume(request.answers) : {};
      interrupts.keep((id) => !(id in answered) && id !== BREAKPOINT.id);
      for (const scope of translation.scopesUnder(root)) scope.calls.goOn();
    }
    this.feed.send();
  }

  /** Reads a run to its end, and returns its status. Where the stream leaves doubt, the server is asked. */
  async follow({ run, isRejoin }: Started): Promise<string> {
    const { translation } = this;
    const { root, interrupts } = translation;
    translation.hasSeenEnd = false;
    root.isReplaying = isRejoin;
    const end = await followRun(run, root, translation, this.history, this.feed)
      .catch((error: unknown) => {
        translation.needsSnapshot = true;
        throw error;
      })
      .finally(() => (root.isReplaying = false));

    this.failure = end.error;
    const isSuccess = end.status === 'success';
    // Without tasks, a stream does not say which calls of a failed run threw.
    const hasGaps =
      end.hasGaps || (isSuccess ? interrupts.isEmpty && !root.isSettled : !root.getsSnapshots);
    if (!isSuccess || hasGaps || translation.needsSnapshot || interrupts.hasUnconfirmed) {
      await this.reconcile(hasGaps);
    }
    closeRun(root, translation, isSuccess);
    return end.status;
  }

  /** Says how the latest run ended. */
  end(status: string | undefined): void {
    this.translation.hasSeenEnd = true;
    if (status === 'error' || status === 'timeout') {
      const message =
        this.failure ?? (status === 'timeout' ? 'The run timed out.' : 'The run failed.');
      this.feed.send({ type: 'run-end', error: { message, code: 'run' } });
    } else {
      const stopped = status === 'interrupted' && this.translation.interrupts.isEmpty;
      this.feed.send({ type: 'run-end', stopped });
    }
  }

  private async reconcile(hasGaps: boolean): Promise<void> {
    const { translation, history, restorer } = this;
    const { root } = translation;
    const [checkpoint, run] = await Promise.all([history.state(), history.latestRun()]);
    const working = translation
      .scopesUnder(root)
      .flatMap(({ card }) => (card?.status === 'running' ? card : []));
    await restorer.read(root, checkpoint, { skipNodes: !hasGaps });
    // A subagent that was not seen to end has said more than the stream brought.
    for (const card of hasGaps ? working : []) {
      if (card.status !== 'running') await restorer.load(card).catch(() => undefined);
    }
    await this.readDetail(checkpoint, run);
    translation.needsSnapshot = false;
  }

  private async readDetail(checkpoint: WireCheckpoint, run: StoredRun | undefined): Promise<void> {
    const { api, translation, feed } = this;
    this.failure = run?.error_message ?? this.failure ?? failureIn(checkpoint);
    await Promise.all([
      this.restorer.readInterrupts(translation.root, checkpoint, run),
      ...translation.background.unresolved.map((card) =>
        new BackgroundFollower(card, api, translation, feed).resolve(),
      ),
    ]);
  }
}
