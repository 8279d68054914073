import type { AgentEvent } from 'ngx-sortie';
import type { EventSink } from 'ngx-sortie/http';
import { messagesKeyOf } from '../config';
import type { Api } from '../requests/api';
import { History } from '../requests/history';
import type { RunEnd, RunReader } from '../requests/run-reader';
import type { Runs } from '../requests/runs';
import type { Input, Need } from '../translate/io';
import type { NoteRecords } from '../translate/notes';
import type { Translator } from '../translate/translator';
import { isRecord, type WireCheckpoint } from '../wire/graph-events';
import { ROOT } from '../wire/namespace';
import type { StoredRun } from '../wire/runs';
import { findEarlier, findRound, findSeed, isUnavailable } from './look-ups';
import { StateFetcher } from './state-fetcher';

/** How many characters of state each look at a run that is not streamed may cost, on average. */
const POLL_ALLOWANCE = 40_000;

/** One thread on the server: the conversation's, or a background task's. */
export interface Thread {
  readonly api: Api;
  readonly runs: Runs;
  readonly translator: Translator;
  /** Look-ups that are under way, so that cards which open together share one. */
  readonly rounds: Map<string, Promise<Input | undefined>>;
  saveNotes(records: NoteRecords): void;
  /** Gives a restored background task of this thread its status. */
  resolveTask(subagentId: string, sink: EventSink): Promise<void>;
}

/** A run, as far as reading a checkpoint needs to know it. */
export interface KnownRun extends Pick<StoredRun, 'run_id' | 'kwargs'> {
  readonly status: string;
}

/** Feeds a thread's translator for one subscriber: passes on its events, and fetches its needs. */
export class ThreadReader {
  readonly history: History;

  private readonly states: StateFetcher;
  private readonly fetching = new Set<Promise<void>>();
  private readonly failures: unknown[] = [];

  constructor(
    private readonly thread: Thread,
    readonly sink: EventSink,
  ) {
    this.history = new History(thread.api, thread.runs.threadId, sink.signal);
    this.states = new StateFetcher(this.history, sink.signal, (input) => this.take(input));
  }

  /** Translates an input, unless the subscriber has left and so would miss what it comes to. */
  take(input: Input): void {
    if (this.sink.signal.aborted) return;
    if (input.type === 'submitted') this.states.charge(JSON.stringify(input.messages).length);
    const { events, needs } = this.thread.translator.translate(input);
    this.sink.emit(events);
    for (const need of needs) {
      const fetched: Promise<void> = this.fetch(need)
        .catch((error: unknown) => void (isUnavailable(error) || this.failures.push(error)))
        .finally(() => this.fetching.delete(fetched));
      this.fetching.add(fetched);
    }
  }

  emit(...events: AgentEvent[]): void {
    this.sink.emit(events);
  }

  /** Waits for all needs, and for those that their replies lead to. Returns what went wrong. */
  async settle(): Promise<unknown[]> {
    while (this.fetching.size > 0) await Promise.all(this.fetching);
    this.sink.signal.throwIfAborted();
    return this.failures.splice(0);
  }

  /** Shows a checkpoint of the root: its messages at once, then the detail that takes requests. */
  async show(checkpoint: WireCheckpoint, run: KnownRun | undefined): Promise<unknown[]> {
    this.states.cancel(ROOT);
    const answered = await this.answeredBy(run, checkpoint);
    this.take({ type: 'thread', checkpoint, run: run && { status: run.status, answered } });
    return this.settle();
  }

  /** Reads a run's stream to its end. */
  async follow(run: RunReader): Promise<RunEnd> {
    let debt = 0;
    const end = await run.read(
      {
        receive: (event, size) => {
          this.take({ type: 'event', event });
          this.states.earn(size);
        },
        rewind: () => this.take({ type: 'rejoined' }),
        restart: () => this.take({ type: 'restarted' }),
        poll: async () => {
          debt = Math.max(0, debt - POLL_ALLOWANCE);
          if (debt > 0) return;
          const { value, size } = await this.history.measure(ROOT);
          debt = size;
          await this.show(value, { run_id: run.runId, status: 'running' });
        },
        connection: (status) => this.emit({ type: 'connection', status }),
        warn: (message) => this.emit({ type: 'warning', message }),
      },
      this.sink.signal,
    );
    const failures = await this.settle();
    return { ...end, hasGaps: end.hasGaps || failures.length > 0 };
  }

  private async answeredBy(
    run: KnownRun | undefined,
    { tasks }: WireCheckpoint,
  ): Promise<string[] | undefined> {
    if (!run || run.status === 'success') return undefined;
    if (!tasks.some(({ interrupts }) => interrupts?.length)) return undefined;
    const { kwargs } = run.kwargs ? run : await this.thread.runs.get(run.run_id, this.sink.signal);
    const resume = kwargs?.command?.resume;
    return isRecord(resume) ? Object.keys(resume) : undefined;
  }

  private async fetch(need: Need): Promise<void> {
    const { history, thread, sink } = this;
    switch (need.type) {
      case 'note':
        return thread.saveNotes({ [need.key]: need.value });
      case 'task':
        return thread.resolveTask(need.subagentId, sink);
      case 'state':
        return this.states.fetch(need);
      case 'seed': {
        // Without its seed, a graph is still told by what it writes and returns.
        const values = await findSeed(history, need.namespace, sink.signal).catch(() => undefined);
        return this.take({ ...need, values });
      }
      case 'checkpoint': {
        let checkpoint: WireCheckpoint | undefined;
        this.states.cancel(need.namespace);
        try {
          checkpoint = await history.latest(need.namespace);
        } finally {
          this.take({ ...need, checkpoint });
        }
        return;
      }
      case 'round':
        return this.reply(await this.findRoundOnce(need));
      case 'earlier':
        return this.reply(await findEarlier(history, need));
    }
  }

  private reply(input: Input | undefined): void {
    if (input) this.take(input);
  }

  private findRoundOnce(need: Extract<Need, { type: 'round' }>): Promise<Input | undefined> {
    const { api, rounds, runs } = this.thread;
    const key = `${need.namespace}/${need.messageId}`;
    // It serves other subscribers too, so it must not end with this one.
    const history = new History(api, runs.threadId, api.lifetime);
    const found =
      rounds.get(key) ??
      findRound(history, need, messagesKeyOf(api.options)).finally(() => rounds.delete(key));
    rounds.set(key, found);
    return found;
  }
}
