import type { Config } from '@langchain/langgraph-sdk';
import { isRefusal, type Api } from '../client/api';
import type { StoredRun } from '../client/wire';
import type { WireCheckpoint } from '../wire/graph-events';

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

  /** The latest checkpoint of the root or of a child graph, or the one with this id. */
  state({ namespace, id }: { namespace?: string; id?: string } = {}): Promise<WireCheckpoint> {
    const child = namespace && {
      thread_id: this.threadId,
      checkpoint_ns: namespace,
      checkpoint_id: undefined,
      checkpoint_map: undefined,
    };
    const state = this.api.threads.getState(this.threadId, child || id, { signal: this.signal });
    // The SDK leaves a task's result untyped.
    return state as Promise<WireCheckpoint>;
  }

  async list({ namespace, metadata, limit }: HistoryQuery, id?: string): Promise<WireCheckpoint[]> {
    const page = (before: unknown): Promise<WireCheckpoint[]> =>
      this.api.threads.getHistory(this.threadId, {
        limit,
        metadata,
        before: before as Config | undefined,
        checkpoint: namespace ? { checkpoint_ns: namespace } : undefined,
        signal: this.signal,
      }) as Promise<WireCheckpoint[]>;
    try {
      return await page(id && { checkpoint_id: id, configurable: { checkpoint_id: id } });
    } catch (error) {
      // Python takes only an object for `before`, and the JS server only the bare id.
      if (!id || !isRefusal(error)) throw error;
      return page(id);
    }
  }

  /** Checkpoints, newest first, fetched as they are asked for. */
  async *walk(query: HistoryQuery = {}): AsyncGenerator<WireCheckpoint> {
    let before: string | undefined;
    for (let limit = query.limit ?? FIRST_PAGE_SIZE; ; limit = Math.min(limit * 2, MAX_PAGE_SIZE)) {
      const page = await this.list({ ...query, limit }, before);
      const last = page.at(-1)?.checkpoint?.checkpoint_id;
      if (!last || last === before) return;
      yield* page;
      if (page.length < limit) return;
      before = last;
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
}
