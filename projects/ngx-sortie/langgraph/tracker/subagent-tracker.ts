import { TransportError, type AttributionMethod } from 'ngx-sortie';
import {
  matchByResult,
  matchBySeed,
  type Clues,
  type Dispatch,
  type Field,
  type Stream,
} from './match';

/** How many chunks may wait for an owner, across the streams of one parent. */
const MAX_BUFFERED_CHUNKS = 200_000;

/** Where a tracker sends its findings. */
export interface TrackerListener<Chunk> {
  /** A chunk of this dispatch's stream, in order. */
  deliver(dispatchId: string, chunk: Chunk): void;
  /** A stream got its owner, or holds more chunks back. */
  attribute?(
    stream: string,
    method: AttributionMethod,
    buffered: number,
    dispatchId?: string,
  ): void;
}

interface Unbound<Chunk> extends Stream {
  readonly buffer: Chunk[];
}

/**
 * Attributes the child streams of one parent to its dispatches: by an exact link, then by an equal
 * description, then by containment, and at the end by result. It never goes by position or arrival
 * order, so a card may stay empty but is never wrong.
 */
export class SubagentTracker<Chunk> {
  private readonly unclaimed = new Map<string, Dispatch>();
  private readonly ordinaryCalls = new Set<string>();
  private readonly results = new Map<string, string>();
  private readonly unbound = new Map<string, Unbound<Chunk>>();
  /** `null` for a stream that an ordinary tool runs. */
  private readonly owners = new Map<string, string | null>();
  private buffered = 0;

  constructor(private readonly listener: TrackerListener<Chunk>) {}

  /** Registers the dispatches of one turn, and the ids of the ordinary calls beside them. */
  register(dispatches: readonly Dispatch[], ordinaryCalls: readonly string[] = []): void {
    const claimed = new Set(this.owners.values());
    for (const dispatch of dispatches) {
      if (!claimed.has(dispatch.id)) this.unclaimed.set(dispatch.id, dispatch);
    }
    for (const id of ordinaryCalls) this.ordinaryCalls.add(id);
    this.match();
  }

  /** Records an exact link to a dispatch, or with `null` to an ordinary tool. */
  link(stream: string, dispatchId: string | null): void {
    if (this.owners.get(stream) === dispatchId) return;
    this.bind(stream, dispatchId, dispatchId === null ? 'tool' : 'link');
    this.match();
  }

  /** The dispatch that a stream belongs to: `null` for an ordinary tool's, unset while unknown. */
  ownerOf(stream: string): string | null | undefined {
    return this.owners.get(stream);
  }

  /** Delivers a chunk, or holds it until its stream is bound. `clues` is read only while it is not. */
  push(stream: string, chunk: Chunk, clues?: (known: Clues) => Clues): void {
    const owner = this.owners.get(stream);
    if (owner) this.listener.deliver(owner, chunk);
    if (owner !== undefined) return;

    if (++this.buffered > MAX_BUFFERED_CHUNKS) {
      const message = `More than ${MAX_BUFFERED_CHUNKS} chunks could not be matched to a subagent.`;
      throw new TransportError(message, 'limit');
    }
    const known = this.unbound.get(stream) ?? { buffer: [], isBesideTools: true };
    const isBesideTools = known.isBesideTools && this.ordinaryCalls.size > 0;
    const now = { ...known, ...clues?.(known), isBesideTools };
    now.buffer.push(chunk);
    this.unbound.set(stream, now);
    this.listener.attribute?.(stream, 'unbound', now.buffer.length);
    const clueKeys = ['seed', 'agentName', 'isBesideTools'] as const;
    if (clueKeys.some((key) => now[key] !== known[key])) this.match();
  }

  /** Records what a call returned. */
  finish(callId: string, result: string): void {
    this.ordinaryCalls.delete(callId);
    if (this.unclaimed.has(callId)) this.results.set(callId, result);
    this.match();
    // Otherwise a call that never streamed would stand in the way of later turns.
    const isTurnOver = this.results.size === this.unclaimed.size && this.ordinaryCalls.size === 0;
    if (isTurnOver) this.close();
  }

  /** Settles what can be settled, now that no more will come, and lets go of the rest. */
  close(): void {
    this.match(true);
    this.reset();
  }

  /** Lets go of unclaimed dispatches and held chunks. Bound streams keep their owners. */
  reset(): void {
    this.unclaimed.clear();
    this.ordinaryCalls.clear();
    this.results.clear();
    this.unbound.clear();
    this.buffered = 0;
  }

  private match(isComplete = false): void {
    if (this.unbound.size === 0) return;
    const field: Field = {
      dispatches: [...this.unclaimed.values()],
      streams: [...this.unbound.values()],
      isComplete,
    };
    for (const [stream, clues] of this.unbound) {
      const match = matchBySeed(clues, field) ?? matchByResult(clues, field, this.results);
      if (!match) continue;
      this.bind(stream, match.dispatch.id, match.method);
      // One candidate fewer can decide another stream.
      return this.match(isComplete);
    }
  }

  private bind(stream: string, dispatchId: string | null, method: AttributionMethod): void {
    const buffer = this.unbound.get(stream)?.buffer ?? [];
    this.unbound.delete(stream);
    this.buffered -= buffer.length;
    this.owners.set(stream, dispatchId);
    this.listener.attribute?.(stream, method, 0, dispatchId ?? undefined);
    if (dispatchId === null) return;
    this.unclaimed.delete(dispatchId);
    this.results.delete(dispatchId);
    for (const chunk of buffer) this.listener.deliver(dispatchId, chunk);
  }
}
