import { toAgentError, TransportError } from 'ngx-sortie';
import { explain, unlessRefused, type Api } from '../client/api';
import { isActive, type StoredRun } from '../client/wire';
import { segmentOf, type WireCheckpoint } from '../wire/graph-events';
import { withTaskPaths } from './task-paths';

/**
 * The metadata key that names a run's turn by the id of its user message. Checkpoints inherit it,
 * so one turn's history can be fetched without the rest.
 */
export const TURN_KEY = 'sortie_turn';

/** Every checkpoint holds the whole state, so pages start small. */
const FIRST_PAGE_SIZE = 8;
const MAX_PAGE_SIZE = 64;
const MAX_RUNS = 100_000;

/** Which checkpoints to list. */
export interface HistoryQuery {
  readonly namespace?: string;
  readonly metadata?: Record<string, unknown>;
  readonly limit?: number;
}

/** What the server has stored of one thread. */
export class History {
  constructor(
    private readonly api: Api,
    readonly threadId: string,
    private readonly signal: AbortSignal,
  ) {}

  async latestRun(): Promise<StoredRun | undefined> {
    const list = (limit: number): Promise<StoredRun[]> =>
      this.api.runs.list(this.threadId, { limit, signal: this.signal });
    const [first, second] = await list(2);
    // The JS dev server lists the oldest first, and the others the newest.
    const isOldestFirst =
      first && second && Date.parse(first.created_at) < Date.parse(second.created_at);
    return isOldestFirst ? (await list(MAX_RUNS)).at(-1) : first;
  }

  /** The latest run, and a checkpoint that is the last of that run if it has ended. */
  async latest(): Promise<{ run: StoredRun | undefined; checkpoint: WireCheckpoint }> {
    const [run, checkpoint] = await Promise.all([this.latestRun(), this.state()]).catch(
      (error: unknown) => {
        // An id that is no UUID fails the server's validation, but to a reader it is a thread that is not there.
        const { status = 0 } = toAgentError(explain(error));
        throw [400, 422].includes(status) ? TransportError.fromStatus(404) : error;
      },
    );
    const isOfRun = (checkpoint.metadata?.run_id ?? run?.run_id) === run?.run_id;
    // The run may have ended between the two answers.
    const mayBeStale = run && !isActive(run) && (checkpoint.next.length > 0 || !isOfRun);
    return { run, checkpoint: mayBeStale ? await this.state() : checkpoint };
  }

  /** The latest checkpoint of the root or of a child graph, or the one with this id. */
  async state({
    namespace,
    id,
  }: { namespace?: string; id?: string } = {}): Promise<WireCheckpoint> {
    return this.complete(await this.fetchState(namespace, id), namespace);
  }

  /** Checkpoints, newest first, fetched as they are asked for. */
  async *walk({ metadata, ...query }: HistoryQuery = {}): AsyncGenerator<WireCheckpoint> {
    try {
      for await (const each of this.pages({ ...query, metadata })) {
        yield await this.complete(each, query.namespace);
      }
    } catch (error) {
      // Aegra fails on any filter, so the filtering is done here.
      if (!metadata || toAgentError(explain(error)).status !== 500) throw error;
      const wanted = Object.entries(metadata);
      for await (const each of this.pages(query)) {
        if (wanted.every(([key, value]) => each.metadata?.[key] === value)) {
          yield await this.complete(each, query.namespace);
        }
      }
    }
  }

  /** The newest checkpoint that passes: in this turn, or else anywhere, if another client ran it. */
  async find(
    passes: (checkpoint: WireCheckpoint) => boolean,
    { turn, ...query }: HistoryQuery & { turn?: string },
  ): Promise<WireCheckpoint | undefined> {
    const queries = turn ? [{ ...query, metadata: { [TURN_KEY]: turn } }, query] : [query];
    for (const each of queries) {
      for await (const checkpoint of this.walk(each)) if (passes(checkpoint)) return checkpoint;
    }
    return undefined;
  }

  /** The checkpoints that led to this one, oldest first, without those of other branches. */
  async lineage(head: WireCheckpoint, namespace?: string): Promise<WireCheckpoint[]> {
    const lineage = [head];
    let wanted = head.parent_checkpoint?.checkpoint_id;
    for await (const checkpoint of this.walk({ namespace })) {
      if (!wanted) break;
      if (checkpoint.checkpoint?.checkpoint_id !== wanted) continue;
      lineage.push(checkpoint);
      wanted = checkpoint.parent_checkpoint?.checkpoint_id;
    }
    return lineage.reverse();
  }

  private fetchState(namespace?: string, id?: string): Promise<WireCheckpoint> {
    if (!namespace) return this.api.threads.getState(this.threadId, id, this.signal);
    const state = this.api.threads.getChildState(this.threadId, namespace, this.signal);
    // Aegra gives a child's state only for a checkpoint's id, which its history does not need.
    return unlessRefused(state, async () => (await this.page({ namespace, limit: 1 }))[0] ?? state);
  }

  private async *pages(query: HistoryQuery): AsyncGenerator<WireCheckpoint> {
    let before: string | undefined;
    for (let limit = query.limit ?? FIRST_PAGE_SIZE; ; limit = Math.min(limit * 2, MAX_PAGE_SIZE)) {
      const page = await this.page({ ...query, limit }, before);
      const last = page.at(-1)?.checkpoint?.checkpoint_id;
      if (!last || last === before) return;
      yield* page;
      if (page.length < limit) return;
      before = last;
    }
  }

  private page(
    { namespace, metadata, limit }: HistoryQuery,
    id?: string,
  ): Promise<WireCheckpoint[]> {
    const checkpoint = namespace ? { checkpoint_ns: namespace } : undefined;
    const list = (before?: unknown): Promise<WireCheckpoint[]> =>
      this.api.threads.getHistory(
        this.threadId,
        { limit, metadata, before, checkpoint },
        this.signal,
      );
    if (!id) return list();
    // Python takes only an object for `before`, and the JS server only the bare id.
    return unlessRefused(list({ checkpoint_id: id, configurable: { checkpoint_id: id } }), () =>
      list(id),
    );
  }

  private complete(checkpoint: WireCheckpoint, namespace?: string): Promise<WireCheckpoint> {
    return withTaskPaths(checkpoint, async (task) => {
      const child = namespace ? `${namespace}|${segmentOf(task)}` : segmentOf(task);
      // An ordinary tool has no graph to ask.
      const state = await this.fetchState(child).catch(() => undefined);
      return state?.metadata?.lc_tool_call_id;
    });
  }
}
