import {
  mergeRunOptions,
  toAgentError,
  TransportError,
  type RunOptions,
  type RunRequest,
} from 'ngx-sortie';
import { Backoff, isRefusal } from 'ngx-sortie/http';
import { messagesKeyOf, type PerTurn } from '../config';
import { hasEncodedFile, toWireMessage, withJsFiles } from '../content/attachments';
import { unlessRefused } from '../requests/api';
import { History, idOf } from '../requests/history';
import { RunReader } from '../requests/run-reader';
import type { RunStart } from '../requests/runs';
import type { Input } from '../translate/io';
import { isRecord } from '../wire/graph-events';
import { TURN_KEY } from '../wire/runs';
import type { Branches } from './branches';
import { findFork } from './fork';
import type { NoteStore } from './note-store';
import type { Thread } from './thread-reader';

/** The note that holds the latest turn's run options, which its resumes and retries go on with. */
const OPTIONS_KEY = 'options';

/** The metadata key that names the request of a resume. An interrupt can be asked twice over. */
const ANSWER_KEY = 'sortie_answer';

/** Where the page stands in the thread, as far as starting a run needs to know. */
export interface Position {
  /** The last checkpoint of the branch that is shown, if that is not the thread's latest. */
  readonly head?: string;
  /** Whether the server may have more than the page, as it does after a Stop. */
  readonly isBehind?: boolean;
  readonly latestRunId?: string;
}

/** A run that a request led to. */
export interface Started {
  readonly run: RunReader;
  /** What to tell the translator before the run's events. */
  readonly input: Input;
}

interface Plan {
  readonly start: Omit<RunStart, 'options'>;
  readonly input: Input;
  /** Notes the change of branch, once the server has accepted the run. */
  noteBranches?(): void;
}

/** Turns a request into exactly one run, even when the answer to its creation is lost. */
export class RunStarter {
  private readonly history: History;
  /** Looks for the run of the last request, if its outcome is not known. */
  private findDoubtful: (() => Promise<RunReader | undefined>) | undefined;
  private turnOptions: { readonly requestId: string; readonly options: RunOptions } | undefined;

  constructor(
    private readonly thread: Thread,
    private readonly notes: NoteStore,
    private readonly branches: Branches,
  ) {
    // Leaving the thread must not lose a message on its way, so only the agent's end aborts it.
    this.history = new History(thread.api, thread.runs.threadId, thread.api.lifetime);
  }

  async start(request: RunRequest, position: Position): Promise<Started> {
    const options = this.optionsFor(request);
    const { start, input, noteBranches } = await this.plan(request, position);
    const { translator } = this.thread;
    const turn = request.type === 'submit' ? request.messages.at(-1)?.id : translator.turn;
    const metadata = {
      ...options.metadata,
      [TURN_KEY]: turn,
      ...(request.type === 'resume' && { [ANSWER_KEY]: request.id }),
    };
    const run = await this.create(request, position, {
      ...start,
      options: { ...options, metadata },
    });

    const noted = this.notes.all[OPTIONS_KEY] ?? {};
    if (JSON.stringify(noted) !== JSON.stringify(options)) {
      this.notes.add({ [OPTIONS_KEY]: options });
    }
    noteBranches?.();
    return { run, input };
  }

  /** The run that the last request started, if the page never heard whether it did. */
  async findUnconfirmed(): Promise<RunReader | undefined> {
    const { findDoubtful } = this;
    this.findDoubtful = undefined;
    return findDoubtful?.();
  }

  /** A turn reads the agent's options once, and keeps them through resumes and retries. */
  private optionsFor(request: RunRequest): RunOptions {
    const noted = this.notes.all[OPTIONS_KEY];
    if (request.type !== 'submit' && isRecord(noted)) return noted;
    const isSameTurn = request.type !== 'submit' || this.turnOptions?.requestId === request.id;
    if (this.turnOptions && isSameTurn) return this.turnOptions.options;
    const { context, config, metadata } = this.thread.api.options;
    const agents = { context: read(context), config: read(config), metadata: read(metadata) };
    const options = mergeRunOptions(agents, request.type === 'submit' ? request.options : {});
    this.turnOptions = { requestId: request.id, options };
    return options;
  }

  private async plan(request: RunRequest, { head, isBehind }: Position): Promise<Plan> {
    const { api, translator } = this.thread;
    const { branches, history } = this;
    const latest = head ? await history.latest() : undefined;
    const leaveLatest = (): void =>
      latest && branches.leave(branches.idsIn(latest), idOf(latest) ?? '');

    if (request.type !== 'submit') {
      const answers = request.type === 'resume' ? request.answers : undefined;
      const resume = translator.toResume(answers ?? {});
      return {
        start: { resume: Object.keys(resume).length > 0 ? resume : undefined, checkpointId: head },
        input: answers ? { type: 'resumed', answers } : { type: 'retried' },
        noteBranches: leaveLatest,
      };
    }

    const messagesKey = messagesKeyOf(api.options);
    const { state } = request;
    let messages = request.messages.map(toWireMessage);
    if (messages.some(hasEncodedFile) && (await api.info()).langgraph_js_version) {
      messages = messages.map(withJsFiles);
    }
    const cut = request.after === undefined ? undefined : translator.cutAfter(request.after);
    if (!cut?.replaced) {
      const canCatchUp = isBehind && !head && api.has('state');
      const base = canCatchUp ? ((await history.latest()).values ?? {}) : undefined;
      return {
        start: { input: { ...state, [messagesKey]: messages }, checkpointId: head },
        input: { type: 'submitted', messages, state, base },
        noteBranches: leaveLatest,
      };
    }

    const { replaced } = cut;
    const { checkpointId, values, missing } = await findFork(history, cut, messagesKey);
    const shownIds = translator.messageIds;
    return {
      start: { input: { ...state, [messagesKey]: [...missing, ...messages] }, checkpointId },
      input: { type: 'submitted', messages, state, base: values, isFork: true },
      noteBranches: () => {
        branches.add(replaced, request.messages[0]?.id ?? '');
        if (head) branches.leave([replaced], head);
        else branches.leave(shownIds, { before: request.messages.at(-1)?.id ?? '' });
        leaveLatest();
      },
    };
  }

  private async create(
    request: RunRequest,
    position: Position,
    start: RunStart,
  ): Promise<RunReader> {
    const { api, runs } = this.thread;
    const labels = start.options.metadata ?? {};
    const findCreated = async (): Promise<RunReader | undefined> => {
      const run = await unlessRefused(runs.latest(api.lifetime), () => undefined);
      const found = run?.metadata ?? run?.config?.metadata ?? {};
      // A run that the page has read, and that did not bring its message, does not count.
      const isOurs =
        request.type === 'resume'
          ? found[ANSWER_KEY] === request.id
          : found[TURN_KEY] === labels[TURN_KEY] && run?.run_id !== position.latestRunId;
      return run && isOurs ? new RunReader(api, runs, run.run_id, 'foreground') : undefined;
    };

    const earlier = request.isRepeat ? await findCreated() : undefined;
    this.findDoubtful = undefined;
    if (earlier) return earlier;
    try {
      const { stream, id } = await runs.start(
        start,
        new Backoff(api.options.reconnect).idleTimeout,
      );
      if (id) return new RunReader(api, runs, id, 'foreground', stream);
      // Another origin may hide the header. The run is then found as after a lost answer.
      stream?.close();
      throw new TransportError('The server did not say which run it started.', 'network');
    } catch (error) {
      if (isRefusal(error)) throw isBusyRefusal(error) ? busyError(error) : error;
      const created = await findCreated().catch(() => undefined);
      if (created) return created;
      this.findDoubtful = findCreated;
      throw error;
    }
  }
}

/** The JS server refuses a second run with 422, and the others with 409. */
function isBusyRefusal(error: unknown): boolean {
  const { status, message } = toAgentError(error);
  return status === 409 || (status === 422 && /multitask|already running/i.test(message));
}

function busyError(cause: unknown): TransportError {
  const { message, status } = toAgentError(cause);
  return new TransportError(message, 'outdated', status, { cause });
}

function read<T extends object | undefined>(option: PerTurn<T> | undefined): T | undefined {
  return typeof option === 'function' ? option() : option;
}
