import { toAgentError } from 'ngx-sortie';
import type { WireCheckpoint, WireValues } from '../wire/graph-events';
import { childOf, ROOT } from '../wire/namespace';
import { TURN_KEY } from '../wire/runs';
import { threadPath, unlessRefused, type Api, type StoredThread } from './api';
import { withTaskPaths } from './task-paths';

/** Every checkpoint holds the whole state, so pages start with one and grow. */
const MAX_PAGE_SIZE = 64;
/** The most keys that the server gives from one search. */
const MAX_EXTRACTED = 10;

/** Which checkpoints to list. */
export interface HistoryQuery {
  readonly namespace?: string;
  readonly metadata?: Record<string, unknown>;
  /** Only those that are older than the checkpoint with this id. */
  readonly before?: string;
}

type Test = (checkpoint: WireCheckpoint) => boolean;

export function idOf({ checkpoint }: WireCheckpoint): string | undefined {
  return checkpoint?.checkpoint_id ?? undefined;
}

/** The checkpoints that the server has stored of one thread. */
export class History {
  constructor(
    private readonly api: Api,
    readonly threadId: string,
    private readonly signal: AbortSignal,
  ) {}

  /** The latest checkpoint of the root or of a child graph. */
  async latest(namespace = ROOT): Promise<WireCheckpoint> {
    return this.complete((await this.measure(namespace)).value, namespace);
  }

  /** The same, with how many characters it was. */
  measure(namespace: string): Promise<{ value: WireCheckpoint; size: number }> {
    const { api, threadId, signal } = this;
    if (namespace === ROOT) return api.measure(threadPath(threadId, 'state'), { signal });
    const json = { checkpoint: { thread_id: threadId, checkpoint_ns: namespace } };
    const path = threadPath(threadId, 'state', 'checkpoint');
    const state = api.measure<WireCheckpoint>(path, { json, signal });
    // Aegra gives a child's state only for a checkpoint's id, which its history does not need.
    return unlessRefused(state, async () => {
      const [value] = await this.page({ namespace }, 1);
      return value ? { value, size: JSON.stringify(value).length } : state;
    });
  }

  /** The root's checkpoint with this id. */
  async get(id: string): Promise<WireCheckpoint> {
    const path = threadPath(this.threadId, 'state', id);
    return this.complete(await this.api.json(path, { signal: this.signal }), ROOT);
  }

  /** Some keys of the root's state without the rest, if the server can give them and no run is on. */
  async extract(keys: readonly string[]): Promise<WireValues | undefined> {
    if (keys.length > MAX_EXTRACTED) return undefined;
    const extract = Object.fromEntries(keys.map((key, at) => [`key${at}`, `values.${key}`]));
    const json = { ids: [this.threadId], select: ['thread_id', 'status'], extract, limit: 1 };
    type Found = Pick<StoredThread, 'status'> & { extracted?: Record<string, unknown> };
    const search = this.api.json<Found[]>('/threads/search', { json, signal: this.signal });
    const [thread] = await unlessRefused(search, () => []);
    if (!thread?.extracted || thread.status !== 'idle') return undefined;
    const { extracted } = thread;
    return Object.fromEntries(keys.map((key, at) => [key, extracted[`key${at}`]]));
  }

  /** Checkpoints, newest first, fetched as they are asked for. */
  async *walk({ metadata, ...query }: HistoryQuery = {}): AsyncGenerator<WireCheckpoint> {
    try {
      yield* this.pages({ ...query, metadata });
    } catch (error) {
      // Aegra fails on any filter, so the filtering is done here.
      if (!metadata || toAgentError(error).status !== 500) throw error;
      const wanted = Object.entries(metadata);
      for await (const each of this.pages(query)) {
        if (wanted.every(([key, value]) => each.metadata?.[key] === value)) yield each;
      }
    }
  }

  /** The newest checkpoint that passes. */
  async find(query: HistoryQuery, passes: Test = () => true): Promise<WireCheckpoint | undefined> {
    for await (const each of this.walk(query)) {
      if (passes(each)) return this.complete(each, query.namespace ?? ROOT);
    }
    return undefined;
  }

  /**
   * The last checkpoint before some point of a graph's history, where `isBefore` tells the sides
   * apart. Looking at one costs a copy of the thread, so it first tries the turn, which is known
   * only if this library ran it. Then it halves the range of steps. Another branch can lead that
   * astray, so a result that fails `isRight` gives way to a walk through everything.
   */
  async lastBefore(
    { namespace, turn }: { readonly namespace?: string; readonly turn?: string },
    isBefore: Test,
    isRight: Test,
  ): Promise<WireCheckpoint | undefined> {
    const inTurn = turn && (await this.find({ metadata: { [TURN_KEY]: turn } }, isBefore));
    if (inTurn) return inTurn;
    let found: WireCheckpoint | undefined;
    let probe = await this.find({ namespace });
    let [low, high] = [-1, probe?.metadata?.step ?? -1];
    for (let step = high; probe && low <= high;) {
      if (isBefore(probe)) [found, low] = [probe, step + 1];
      else high = step - 1;
      step = Math.floor((low + high) / 2);
      if (low <= high) probe = await this.find({ namespace, metadata: { step } });
    }
    return found && isRight(found) ? found : this.find({ namespace }, isBefore);
  }

  /** A page can be short without being the last, so only an empty one ends the history. */
  private async *pages(query: HistoryQuery): AsyncGenerator<WireCheckpoint> {
    for (let { before } = query, limit = 1; ; limit = Math.min(limit * 2, MAX_PAGE_SIZE)) {
      const page = await this.page({ ...query, before }, limit);
      const last = page.map(idOf).at(-1);
      if (page.length === 0 || (last && last === before)) return;
      yield* page;
      if (!last) return;
      before = last;
    }
  }

  private page(
    { namespace, metadata, before: id }: HistoryQuery,
    limit: number,
  ): Promise<WireCheckpoint[]> {
    const checkpoint = namespace ? { checkpoint_ns: namespace } : undefined;
    const list = (before?: unknown): Promise<WireCheckpoint[]> =>
      this.api.json(threadPath(this.threadId, 'history'), {
        json: { limit, metadata, before, checkpoint },
        signal: this.signal,
      });
    if (!id) return list();
    // Python takes only an object for `before`, and the JS server only the bare id.
    const asObject = { checkpoint_id: id, configurable: { checkpoint_id: id } };
    return unlessRefused(list(asObject), () => list(id));
  }

  private complete(checkpoint: WireCheckpoint, namespace: string): Promise<WireCheckpoint> {
    return withTaskPaths(checkpoint, async (task) => {
      // An ordinary tool has no graph to ask.
      const state = await this.measure(childOf(namespace, task)).catch(() => undefined);
      return state?.value.metadata?.lc_tool_call_id;
    });
  }
}
