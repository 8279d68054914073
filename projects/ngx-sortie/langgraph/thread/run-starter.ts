import type { RunRequest } from 'ngx-sortie';
import { v7 as uuid } from 'uuid';
import { isRefusal, type Api } from '../client/api';
import { isActive, type RunHandle, type RunStart, type StoredRun, type Wire } from '../client/wire';
import { toWireMessage } from '../content/attachments';
import type { Translation } from '../translate/translation';
import { Branches } from './branches';
import { findFork, type Fork } from './fork';
import { History, TURN_KEY } from './history';
import { LangGraphThreads } from './thread-directory';

/** From this many characters of state on, a thread is too long to have it streamed at every step. */
const LONG_THREAD_SIZE = 16_384;

/** A run that a request led to. */
export interface Started {
  readonly run: RunHandle;
  /** Whether it was there already, so that some of its events may be known. */
  readonly isRejoin: boolean;
  readonly fork?: Fork;
}

/** Turns a request into exactly one run, even when the answer to its creation is lost. */
export class RunStarter {
  readonly branches: Branches;
  readonly history: History;
  /** The end of the branch that is shown, if that is not the thread's latest. */
  head: string | undefined;
  latestRunId: string | undefined;

  private exists: boolean;
  private doubtfulRequestId: string | undefined;

  constructor(
    private readonly api: Api,
    private readonly wire: Wire,
    private readonly translation: Translation,
    threadId: string | null,
  ) {
    this.exists = threadId !== null;
    this.branches = new Branches(api);
    // Leaving the thread must not lose a message on its way, so only the injector's end aborts it.
    this.history = new History(api, threadId ?? uuid(), api.lifetime);
  }

  async createThread(request: RunRequest): Promise<void> {
    if (this.exists) return;
    const first = request.type === 'submit' ? request.messages[0] : undefined;
    await new LangGraphThreads(this.api).create(this.history.threadId, first);
    this.exists = true;
  }

  async start(request: RunRequest): Promise<Started> {
    if (request.type === 'retry') {
      const run = await this.history.latestRun();
      const hasFailed = run && !isActive(run) && run.status !== 'success';
      if (run && (!hasFailed || !this.translation.hasSeenEnd)) return this.rejoin(run);
    }

    if (request.type !== 'submit' || request.after === undefined) {
      if (this.head) await this.branches.leave(this.history, await this.history.state());
      return this.create(request);
    }

    const { history, branches, translation } = this;
    const latest = await history.state();
    const shown = this.head ? await history.state({ id: this.head }) : latest;
    const fork = await findFork(history, shown, translation.root.log, request.after);
    const [replaced, added] = [
      translation.root.log.idAfter(request.after),
      request.messages[0]?.id,
    ];
    await branches.leave(history, latest, replaced, this.head);
    const started = await this.create(request, fork);
    // The run has started, so failing to note it must not look like failing to send.
    if (replaced && added) await branches.add(history, replaced, added).catch(() => undefined);
    return started;
  }

  rejoin(run: StoredRun): Started {
    return this.adopt({ run: this.wire.join(this.history.threadId, run), isRejoin: true });
  }

  private async create(request: RunRequest, fork?: Fork): Promise<Started> {
    const { root } = this.translation;
    const turn = request.type === 'submit' ? request.messages.at(-1)?.id : root.log.turnOf();
    const findCreated = async (): Promise<Started | undefined> => {
      const run = await this.history.latestRun();
      const metadata = run?.metadata ?? run?.config?.metadata;
      const isOurs = run && run.run_id !== this.latestRunId && metadata?.[TURN_KEY] === turn;
      return isOurs ? { ...this.rejoin(run), fork } : undefined;
    };

    const earlier = this.doubtfulRequestId === request.id ? await findCreated() : undefined;
    if (earlier) return earlier;
    try {
      const run = await this.wire.start(this.history.threadId, {
        ...this.toInput(request, fork),
        checkpointId: fork?.checkpointId ?? this.head,
        metadata: { [TURN_KEY]: turn },
        isLong: root.isLargerThan(LONG_THREAD_SIZE),
      });
      return this.adopt({ run, isRejoin: false, fork });
    } catch (error) {
      if (isRefusal(error)) throw error;
      this.doubtfulRequestId = request.id;
      const created = await findCreated().catch(() => undefined);
      if (created) return created;
      throw error;
    }
  }

  private adopt(started: Started): Started {
    this.latestRunId = started.run.runId;
    this.head = undefined;
    return started;
  }

  private toInput(request: RunRequest, fork?: Fork): Pick<RunStart, 'input' | 'resume'> {
    if (request.type === 'submit') {
      const messages = [...(fork?.missing ?? []), ...request.messages.map(toWireMessage)];
      return { input: { ...request.state, messages } };
    }
    const resume =
      request.type === 'resume' ? this.translation.interrupts.toResume(request.answers) : {};
    return Object.keys(resume).length > 0 ? { resume } : {};
  }
}
