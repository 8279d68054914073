import { TransportError } from 'ngx-sortie';
import { isRefusal, type Api } from '../client/api';
import type { Feed } from '../client/feed';
import { pause } from '../client/rejoin';
import { RunStream } from '../client/run-stream';
import { isActive, type StoredRun } from '../client/wire';
import { statusOfRun } from '../translate/background-tasks';
import type { Card } from '../translate/card';
import type { Translation } from '../translate/translation';
import { History } from './history';
import { Restorer } from './restorer';
import { closeRun, followRun } from './run-follower';

/** An update cancels a task's run before it starts the next, and the card should not blink. */
const HANDOVER_WAIT = 300;

/** Follows a background subagent on its own thread. */
export class BackgroundFollower {
  private readonly history: History;

  constructor(
    private readonly card: Card,
    private readonly api: Api,
    private readonly translation: Translation,
    private readonly feed: Feed,
  ) {
    this.history = new History(api, card.threadId ?? '', feed.signal);
  }

  /** Gives a restored card its status, which the parent's record may be behind on. */
  async resolve(): Promise<void> {
    const run = await this.history.latestRun().catch(() => undefined);
    this.feed.signal.throwIfAborted();
    if (!run) return this.translation.background.trustParent(this.card);
    // A run that pauses for an answer is a success too, so only its state tells.
    if (run.status === 'success') await this.read(run);
    this.report(run);
  }

  /** Reads its transcript and its runs until none is left. Says whether one ended meanwhile. */
  async follow(): Promise<boolean> {
    const { card, translation, feed, history } = this;
    let followed: string | undefined;
    let error: string | undefined;

    for (;;) {
      const run = await this.latestRun();
      await this.read(run);
      if (!isActive(run) || run.run_id === followed) {
        closeRun(card.scope, translation, run.status === 'success');
        this.report(run, error);
        return followed !== undefined;
      }

      followed = run.run_id;
      // Deep Agents starts it on the run stream, whichever wire the parent uses.
      const end = await followRun(
        new RunStream(this.api).join(history.threadId, run),
        card.scope,
        translation,
        history,
        feed,
      );
      error = end.error;
      if (end.status === 'interrupted') await pause(HANDOVER_WAIT, feed.signal);
    }
  }

  private async read(run: StoredRun): Promise<void> {
    const restorer = new Restorer(this.translation, this.history, this.feed);
    const checkpoint = await this.history.state();
    await restorer.read(this.card.scope, checkpoint);
    await restorer.readInterrupts(this.card.scope, checkpoint, run);
  }

  private async latestRun(): Promise<StoredRun> {
    const run = await this.history.latestRun().catch((error: unknown) => {
      if (!isRefusal(error)) throw error;
    });
    if (run) return run;
    this.translation.background.trustParent(this.card);
    throw new TransportError('This task runs on another server.', 'unavailable');
  }

  private report(run: StoredRun, message = 'The background task failed.'): void {
    const { scope } = this.card;
    let status = statusOfRun(run.status);
    if (!isActive(run) && !this.translation.interruptsOf(scope).isEmpty) status = 'suspended';
    else if (status === 'complete' && scope.calls.open.length > 0) status = 'stopped';
    const last = [...this.card.scope.log.entries.values()].at(-1)?.data;
    this.card.update({
      status,
      ...(!this.card.hasStartTime && { startedAt: Date.parse(run.created_at) }),
      ...(status === 'error' && { error: { message, code: 'run' } }),
      ...(status === 'complete' && {
        result: last?.parts.find((part) => part.type === 'text')?.text,
      }),
    });
  }
}
