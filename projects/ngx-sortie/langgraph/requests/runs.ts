import type { StreamMode } from '@langchain/langgraph-sdk';
import type { RunOptions } from 'ngx-sortie';
import { isRefusal, type EventStream } from 'ngx-sortie/http';
import type { WireValues } from '../wire/graph-events';
import { isActive, type StoredRun } from '../wire/runs';
import { threadPath, unlessRefused, type Api } from './api';

/** The modes whose events do not repeat the state. */
const STREAM_MODES: readonly StreamMode[] = ['messages-tuple', 'updates', 'custom'];
/** A run's other fields hold its whole input. The JS dev server sends them all the same. */
const FIELDS = ['run_id', 'assistant_id', 'status', 'metadata', 'created_at'];
const PAGE_SIZE = 10;
const MAX_RUNS = 100_000;

/** What starts a run. With neither input nor resume values, it goes on from where it stopped. */
export interface RunStart {
  /** Default: the configured one. */
  readonly assistantId?: string;
  readonly input?: WireValues;
  /** Resume values by interrupt id. */
  readonly resume?: Readonly<Record<string, unknown>>;
  /** The checkpoint to branch from. Unset for the latest. */
  readonly checkpointId?: string;
  readonly options: RunOptions;
}

/** The runs of one thread. */
export class Runs {
  constructor(
    private readonly api: Api,
    readonly threadId: string,
  ) {}

  /** Starts a run, and opens its stream if there is room. Another origin may hide the run's id. */
  async start(
    start: RunStart,
    idleTimeout: number,
  ): Promise<{ stream?: EventStream; id?: string }> {
    const { api } = this;
    const body = await this.toBody(start);
    const canWait = api.has('runs') && !api.http.hasRoomForStream(api.url, 'foreground');
    if (canWait) return { id: await this.create(start) };
    const json = { ...body, on_disconnect: 'continue' };
    const stream = await api.stream(this.path('stream'), { json }, idleTimeout);
    return {
      stream,
      id: /\/runs\/([^/?]+)/.exec(stream.headers.get('Content-Location') ?? '')?.[1],
    };
  }

  /** Starts a run without reading it, and gives its id. */
  async create(start: RunStart): Promise<string> {
    return (await this.api.json<StoredRun>(this.path(), { json: await this.toBody(start) })).run_id;
  }

  /** Opens a run's stream after the event with this id. */
  join(runId: string, lastEventId: string, idleTimeout: number): Promise<EventStream> {
    const path = `${this.path(runId, 'stream')}?cancel_on_disconnect=0`;
    return this.api.stream(path, { headers: { 'Last-Event-ID': lastEventId } }, idleTimeout);
  }

  get(runId: string, signal: AbortSignal): Promise<StoredRun> {
    return this.api.json(this.path(runId), { signal });
  }

  async latest(signal: AbortSignal): Promise<StoredRun | undefined> {
    const runs = await this.list({ limit: String(PAGE_SIZE) }, signal);
    const timeOf = (run: StoredRun | undefined): number => Date.parse(run?.created_at ?? '');
    // The JS dev server lists the oldest first, and the others the newest.
    if (!(timeOf(runs[0]) < timeOf(runs.at(-1)))) return runs[0];
    if (runs.length < PAGE_SIZE) return runs.at(-1);
    const rest = await this.list({ offset: String(PAGE_SIZE), limit: String(MAX_RUNS) }, signal);
    return rest.at(-1) ?? runs.at(-1);
  }

  /** The run that is under way, found without listing the others. */
  async active(signal: AbortSignal): Promise<StoredRun | undefined> {
    const [running] = await this.list({ status: 'running', limit: '1' }, signal);
    return isActive(running) ? running : this.latest(signal);
  }

  /** A run's status, found without downloading its input where that is possible. */
  async statusOf(runId: string, signal: AbortSignal): Promise<string> {
    const latest = await this.latest(signal);
    return (latest?.run_id === runId ? latest : await this.get(runId, signal)).status;
  }

  /** Whether the thread has a run under way, which is the cheapest thing to ask. */
  async isBusy(signal: AbortSignal): Promise<boolean> {
    const [thread] = await this.api.findThreads([this.threadId], signal);
    return thread?.status === 'busy';
  }

  /** Cancels a run, and waits until it has ended. Where runs are not kept, it ends with its stream. */
  async cancel(runId: string): Promise<void> {
    if (!this.api.has('runs')) return;
    try {
      const path = `${this.path(runId, 'cancel')}?wait=1&action=interrupt`;
      await this.api.json(path, { method: 'POST' });
    } catch (error) {
      // A run that has just ended cannot be cancelled, and need not be.
      const status = isRefusal(error) ? await this.statusOf(runId, this.api.lifetime) : 'running';
      if (isActive({ status })) throw error;
    }
  }

  /** Ends the step that waits, so that its interrupts do not come back after a reload. */
  async dropInterrupts(): Promise<void> {
    const json = { values: null, as_node: '__end__' };
    if (this.api.has('state')) await this.api.json(threadPath(this.threadId, 'state'), { json });
  }

  private async list(query: Record<string, string>, signal: AbortSignal): Promise<StoredRun[]> {
    if (!this.api.has('runs')) return [];
    const path = `${this.path()}?${new URLSearchParams(query)}`;
    const select = FIELDS.map((field) => `&select=${field}`).join('');
    return unlessRefused(this.api.json<StoredRun[]>(path + select, { signal }), () =>
      this.api.json<StoredRun[]>(path, { signal }),
    );
  }

  private path(...below: string[]): string {
    return threadPath(this.threadId, 'runs', ...below);
  }

  private async toBody(start: RunStart): Promise<object> {
    const { assistantId, input, resume, checkpointId, options } = start;
    const { flags, langgraph_py_version } = await this.api.info();
    const { context, config } = options;
    // The Python server repeats the thread's metadata in every token, unless the run's overrides it.
    const metadata = { ...(langgraph_py_version && { title: null }), ...options.metadata };
    // Aegra wants a checkpoint from a run that only goes on. One without an id is the latest.
    const needsCheckpoint = checkpointId || !(input || resume);
    return {
      assistant_id: assistantId ?? this.api.options.assistantId,
      input,
      command: resume && { resume },
      checkpoint: needsCheckpoint ? { checkpoint_id: checkpointId, checkpoint_ns: '' } : undefined,
      context,
      metadata,
      // Aegra neither lists a run's own metadata nor hands it on to checkpoints.
      config: { ...config, metadata },
      stream_mode: [...STREAM_MODES, ...(flags?.stream_lifecycle ? ['lifecycle'] : [])],
      stream_subgraphs: true,
      stream_resumable: true,
      multitask_strategy: 'reject',
      if_not_exists: 'create',
    };
  }
}
