import type { AgentEvent, Answer, Connection, RunRequest } from 'ngx-sortie';
import type { Observable } from 'rxjs';
import { explain, type Api } from '../client/api';
import { cancelRun, dropInterrupts } from '../client/cancel';
import { feed, type Feed } from '../client/feed';
import { pause } from '../client/rejoin';
import { isActive, type StoredRun, type Wire } from '../client/wire';
import type { InterruptBook } from '../translate/interrupt-book';
import { Translation } from '../translate/translation';
import { BackgroundFollower } from './background-follower';
import { BackgroundTask } from './background-task';
import { History } from './history';
import { Restorer } from './restorer';
import { RootFollower } from './root-follower';
import { RunStarter, type Started } from './run-starter';

/** When to look for the run that a finished background task starts on its parent's thread. */
const NOTIFICATION_WAITS = [0, 500, 1500];

/** The link to one thread on a LangGraph server. */
export class LangGraphConnection implements Connection {
  private readonly translation: Translation;
  private readonly starter: RunStarter;
  private readonly threadId: string;
  /** The run that is being read, or is still being created. */
  private current: Promise<Started | undefined> | undefined;
  private stopping: Promise<unknown> = Promise.resolve();
  private isThreadAnnounced: boolean;

  constructor(
    private readonly api: Api,
    wire: Wire,
    threadId: string | null,
  ) {
    this.translation = new Translation(api.config);
    this.starter = new RunStarter(api, wire, this.translation, threadId);
    this.threadId = this.starter.history.threadId;
    this.isThreadAnnounced = threadId !== null;
  }

  run(request: RunRequest): Observable<AgentEvent> {
    return this.rootFeed(async (root, feed) => {
      if (request.type === 'resume' && !(await this.resumeBackground(request.answers))) return;
      const starting = this.start(request, feed);
      this.current = starting.catch(() => undefined);
      const started = await starting;
      this.announce(started, feed);
      if (!feed.signal.aborted) root.begin(request, started);
      await this.follow(started, root);
    });
  }

  restore(): Observable<AgentEvent> {
    return this.rootFeed(async (root, feed) => {
      const branches = this.starter.branches.load(root.history, feed.signal).catch(() => undefined);
      const { run, checkpoint } = await root.history.latest();
      this.starter.latestRunId = run?.run_id;
      await Promise.all([root.show(checkpoint, run), branches]);
      await this.goOn(run, root, feed);
    });
  }

  switchBranch(messageId: string): Observable<AgentEvent> {
    return this.rootFeed(async (root, feed) => {
      const { head, isLatest } = await this.starter.branches.head(root.history, messageId);
      const run = isLatest ? await root.history.latestRun() : undefined;
      this.starter.head = isLatest ? undefined : (head.checkpoint?.checkpoint_id ?? undefined);
      await root.show(head, run);
      await this.goOn(run, root, feed);
    });
  }

  load(subagentId: string): Observable<AgentEvent> {
    const { api, translation } = this;
    return feed(translation, async (feed) => {
      const card = translation.card(subagentId);
      if (card?.threadId) {
        const hasJustEnded = await new BackgroundFollower(card, api, translation, feed).follow();
        feed.send();
        if (hasJustEnded) await this.watchForNotification(feed);
      } else if (card) {
        const threadId = card.scope.top.card?.threadId ?? this.threadId;
        await new Restorer(translation, new History(api, threadId, feed.signal), feed).load(card);
      }
    });
  }

  stop(subagentId?: string): Promise<void> {
    const card = this.translation.card(subagentId);
    const stopped = card
      ? new BackgroundTask(card, this.api, this.translation).stop()
      : this.stopRun();
    // The next run waits, or the server would refuse it as a second one.
    if (!card) this.stopping = stopped.catch(() => undefined);
    return stopped.catch((error: unknown) => Promise.reject(explain(error)));
  }

  private rootFeed(job: (root: RootFollower, feed: Feed) => Promise<void>): Observable<AgentEvent> {
    const { api, translation, threadId } = this;
    return feed(translation, (feed) =>
      job(new RootFollower(api, translation, feed, threadId), feed),
    );
  }

  private async start(request: RunRequest, feed: Feed): Promise<Started> {
    await this.stopping;
    await this.starter.createThread(request);
    if (!this.isThreadAnnounced) feed.send({ type: 'thread', threadId: this.threadId });
    this.isThreadAnnounced ||= !feed.signal.aborted;
    return this.starter.start(request);
  }

  /** Sends the answers that are for background subagents, and says whether the root has any too. */
  private async resumeBackground(answers: Readonly<Record<string, Answer>>): Promise<boolean> {
    const { api, translation } = this;
    const isAnswered = (book: InterruptBook): boolean => book.all.some(({ id }) => id in answers);
    const cards = translation.waitingInBackground.filter(({ scope }) =>
      isAnswered(translation.interruptsOf(scope)),
    );
    for (const card of cards) await new BackgroundTask(card, api, translation).resume(answers);
    return cards.length === 0 || isAnswered(translation.interrupts);
  }

  /** Rejoins the thread's latest run, or says how it ended. */
  private async goOn(run: StoredRun | undefined, root: RootFollower, feed: Feed): Promise<void> {
    const started = run && isActive(run) ? this.starter.rejoin(run) : undefined;
    this.announce(started, feed);
    if (!started) return root.end(run?.status);
    this.current = Promise.resolve(started);
    await this.follow(started, root);
  }

  private announce(started: Started | undefined, feed: Feed): void {
    const { groups } = this.starter.branches;
    if (groups.length > 0) feed.send({ type: 'branches', branches: groups });
    if (started) feed.send({ type: 'run-start', runId: started.run.runId });
  }

  private async follow(started: Started, root: RootFollower): Promise<void> {
    const status = await root.follow(started);
    this.current = undefined;
    root.end(status);
  }

  private async watchForNotification(feed: Feed): Promise<void> {
    const history = new History(this.api, this.threadId, feed.signal);
    for (const wait of NOTIFICATION_WAITS) {
      await pause(wait, feed.signal);
      const run = await history.latestRun().catch(() => undefined);
      if (run && run.run_id !== this.starter.latestRunId) return feed.send({ type: 'stale' });
    }
  }

  private async stopRun(): Promise<void> {
    const { api, threadId, translation, current } = this;
    const wasWaiting = !translation.interrupts.isEmpty;
    this.current = undefined;
    translation.needsSnapshot = true;
    translation.interrupts.keep(() => false);

    const started = await current;
    if (started) await cancelRun(api, threadId, started.run.runId);
    if (wasWaiting) await dropInterrupts(api, threadId);
  }
}
