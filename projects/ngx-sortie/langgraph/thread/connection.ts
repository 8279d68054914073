import type { AgentEvent, Connection, RunRequest } from 'ngx-sortie';
import type { Observable } from 'rxjs';
import { explain, isRefusal, type Api } from '../client/api';
import { feed, type Feed } from '../client/feed';
import { pause } from '../client/rejoin';
import { isActive, type StoredRun, type Wire } from '../client/wire';
import { toWireMessage } from '../translate/attachments';
import { Translation } from '../translate/translation';
import { readFailure } from '../wire/errors';
import type { WireCheckpoint } from '../wire/graph-events';
import { BackgroundFollower } from './background-follower';
import { History } from './history';
import { Restorer } from './restorer';
import { closeRun, followRun } from './run-follower';
import { RunStarter, type Started } from './run-starter';

/** When to look for the run that a finished background task starts on its parent's thread. */
const NOTIFICATION_WAITS = [0, 500, 1500];

/** The link to one thread on a LangGraph server. */
export class LangGraphConnection implements Connection {
  private readonly translation: Translation;
  private readonly starter: RunStarter;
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
    this.isThreadAnnounced = threadId !== null;
  }

  private get threadId(): string {
    return this.starter.history.threadId;
  }

  run(request: RunRequest): Observable<AgentEvent> {
    return feed(this.translation, async (feed) => {
      const starting = this.start(request, feed);
      this.current = starting.catch(() => undefined);
      const started = await starting;
      if (!feed.signal.aborted) this.begin(request, started, feed);
      await this.follow(started, feed);
    });
  }

  restore(): Observable<AgentEvent> {
    return feed(this.translation, async (feed) => {
      const history = this.historyFor(feed);
      const branches = this.starter.branches.load(history, feed.signal).catch(() => undefined);
      // The run first: if it ends in between, the state is still its last.
      const run = await history.latestRun();
      this.starter.latestRunId = run?.run_id;
      await this.show(await history.state(), run, feed, branches);
    });
  }

  switchBranch(messageId: string): Observable<AgentEvent> {
    return feed(this.translation, async (feed) => {
      const history = this.historyFor(feed);
      const { head, isLatest } = await this.starter.branches.head(history, messageId);
      this.starter.head = isLatest ? undefined : (head.checkpoint?.checkpoint_id ?? undefined);
      await this.show(head, isLatest ? await history.latestRun() : undefined, feed);
    });
  }

  load(subagentId: string): Observable<AgentEvent> {
    return feed(this.translation, async (feed) => {
      const card = this.translation.card(subagentId);
      if (card?.threadId) {
        const hasJustEnded = await new BackgroundFollower(
          card,
          this.api,
          this.translation,
          feed,
        ).follow();
        feed.send();
        if (hasJustEnded) await this.watchForNotification(feed);
      } else if (card) {
        const history = this.historyFor(feed, card.scope.top.card?.threadId);
        await new Restorer(this.translation, history, feed).load(card);
      }
    });
  }

  stop(subagentId?: string): Promise<void> {
    const threadId = this.translation.card(subagentId)?.threadId;
    const stopped = (threadId ? this.stopBackground(threadId) : this.stopRun()).catch(
      (error: unknown) => {
        throw explain(error);
      },
    );
    // The next run waits, or the server would refuse it as a second one.
    if (!threadId) this.stopping = stopped.catch(() => undefined);
    return stopped;
  }

  private async start(request: RunRequest, feed: Feed): Promise<Started> {
    await this.stopping;
    await this.starter.createThread(request);
    if (!this.isThreadAnnounced) feed.send({ type: 'thread', threadId: this.threadId });
    this.isThreadAnnounced ||= !feed.signal.aborted;
    return this.starter.start(request);
  }

  private begin(request: RunRequest, { run, isRejoin, fork }: Started, feed: Feed): void {
    const { translation } = this;
    const { root, interrupts } = translation;
    feed.send({ type: 'run-start', runId: run.runId });
    if (request.type === 'retry' && isRejoin) return;

    closeRun(root, translation, false);
    if (request.type === 'submit') {
      interrupts.keep(() => false);
      root.calls.abandon();
      if (fork) root.snapshot({ messages: [], ...fork.values });
      if (fork) translation.emit({ type: 'branches', branches: this.starter.branches.groups });
      root.log.write(request.messages.map(toWireMessage));
      translation.needsSnapshot ||= request.state !== undefined && !run.hasSnapshots;
    } else {
      const answered = request.type === 'resume' ? interrupts.toResume(request.answers) : {};
      interrupts.keep((id) => !(id in answered) && id !== 'breakpoint');
      for (const scope of translation.scopesUnder(root)) scope.calls.expectStreams();
    }
    feed.send();
  }

  private async follow({ run, isRejoin }: Started, feed: Feed): Promise<void> {
    const { translation } = this;
    const { root, interrupts } = translation;
    translation.hasSeenEnd = false;
    root.isReplaying = isRejoin;
    const end = await followRun(run, root, translation, feed).finally(
      () => (root.isReplaying = false),
    );

    const isSuccess = end.status === 'success';
    let failure = end.error;
    if (!isSuccess || end.hasGaps || translation.needsSnapshot || interrupts.hasUnconfirmed) {
      const history = this.historyFor(feed);
      const restorer = new Restorer(translation, history, feed);
      const [checkpoint, stored] = await Promise.all([history.state(), history.latestRun()]);
      await restorer.read(root, checkpoint, { skipNodes: !end.hasGaps });
      await restorer.readInterrupts(checkpoint, stored);
      await this.resolveBackground(feed);
      translation.needsSnapshot = false;
      failure ??= failureIn(checkpoint);
    }
    closeRun(root, translation, isSuccess);
    this.current = undefined;
    this.end(end.status, failure, feed);
  }

  private async show(
    checkpoint: WireCheckpoint,
    run: StoredRun | undefined,
    feed: Feed,
    branches?: Promise<void>,
  ): Promise<void> {
    const restorer = new Restorer(this.translation, this.historyFor(feed), feed);
    await restorer.read(this.translation.root, checkpoint);
    // The thread is on the page by now, and these only add detail.
    await Promise.all([
      restorer.readInterrupts(checkpoint, run),
      restorer.examineBrokenTurns().catch(() => undefined),
      this.resolveBackground(feed),
      branches,
    ]);
    feed.send({ type: 'branches', branches: this.starter.branches.groups });

    if (!run || !isActive(run)) return this.end(run?.status, failureIn(checkpoint), feed);
    const started = this.starter.rejoin(run);
    this.current = Promise.resolve(started);
    feed.send({ type: 'run-start', runId: run.run_id });
    await this.follow(started, feed);
  }

  private end(status: string | undefined, failure: string | undefined, feed: Feed): void {
    this.translation.hasSeenEnd = true;
    if (status === 'error' || status === 'timeout') {
      const message = failure ?? (status === 'timeout' ? 'The run timed out.' : 'The run failed.');
      feed.send({ type: 'run-end', error: { message, code: 'run' } });
    } else {
      feed.send({
        type: 'run-end',
        stopped: status === 'interrupted' && this.translation.interrupts.isEmpty,
      });
    }
  }

  private async resolveBackground(feed: Feed): Promise<void> {
    const { api, translation } = this;
    const cards = translation.background.unresolved;
    await Promise.all(
      cards.map((card) => new BackgroundFollower(card, api, translation, feed).resolve()),
    );
  }

  private async watchForNotification(feed: Feed): Promise<void> {
    for (const wait of NOTIFICATION_WAITS) {
      await pause(wait, feed.signal);
      const run = await this.historyFor(feed)
        .latestRun()
        .catch(() => undefined);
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
    if (started) await this.cancel(threadId, started.run.runId);
    // Ends the step that waits, so that its interrupts do not come back after a reload.
    if (wasWaiting)
      await api.threads.updateState(threadId, {
        values: null,
        asNode: '__end__',
        signal: api.lifetime,
      });
  }

  private async stopBackground(threadId: string): Promise<void> {
    const run = await new History(this.api, threadId, this.api.lifetime).latestRun();
    if (run && isActive(run)) await this.cancel(threadId, run.run_id);
  }

  private async cancel(threadId: string, runId: string): Promise<void> {
    const { runs, lifetime: signal } = this.api;
    try {
      await runs.cancel(threadId, runId, true, 'interrupt', { signal });
    } catch (error) {
      // A run that has just ended cannot be cancelled, and need not be.
      if (!isRefusal(error) || isActive(await runs.get(threadId, runId, { signal }))) throw error;
    }
  }

  private historyFor(feed: Feed, threadId = this.threadId): History {
    return new History(this.api, threadId, feed.signal);
  }
}

function failureIn({ tasks }: WireCheckpoint): string | undefined {
  const failures = tasks.flatMap(({ error }) => (error ? [readFailure(error)] : []));
  return failures.find((failure) => !failure.isAbort)?.message;
}
