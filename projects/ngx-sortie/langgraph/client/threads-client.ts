import type { Thread } from '@langchain/langgraph-sdk';
import { BaseClient } from '@langchain/langgraph-sdk/client';
import type { WireCheckpoint } from '../wire/graph-events';

/** A thread as a search lists it. */
export type StoredThread = Pick<Thread, 'thread_id' | 'metadata' | 'updated_at'>;

/** The path of a thread, or of something in it. */
export function threadPath(threadId: string, ...below: string[]): string {
  return `/threads/${[threadId, ...below].map(encodeURIComponent).join('/')}`;
}

/** The thread endpoints. The SDK's own client for them brings 16 kB of streaming code along. */
export class ThreadsClient extends BaseClient {
  create(json: object, signal: AbortSignal): Promise<StoredThread> {
    return this.fetch('/threads', { method: 'POST', json, signal });
  }

  search(json: object, signal: AbortSignal): Promise<StoredThread[]> {
    return this.fetch('/threads/search', { method: 'POST', json, signal });
  }

  get(threadId: string, signal: AbortSignal): Promise<StoredThread> {
    return this.fetch(threadPath(threadId), { signal });
  }

  /** Merges these keys into a thread's metadata. */
  update(threadId: string, metadata: object, signal: AbortSignal): Promise<unknown> {
    const headers = { Prefer: 'return=minimal' };
    return this.fetch(threadPath(threadId), {
      method: 'PATCH',
      headers,
      json: { metadata },
      signal,
    });
  }

  delete(threadId: string, signal: AbortSignal): Promise<unknown> {
    return this.fetch(threadPath(threadId), { method: 'DELETE', signal });
  }

  /** The root's latest checkpoint, or the one with this id. */
  getState(threadId: string, id: string | undefined, signal: AbortSignal): Promise<WireCheckpoint> {
    return this.fetch(threadPath(threadId, 'state', ...(id ? [id] : [])), { signal });
  }

  getChildState(threadId: string, namespace: string, signal: AbortSignal): Promise<WireCheckpoint> {
    const json = { checkpoint: { thread_id: threadId, checkpoint_ns: namespace } };
    return this.fetch(threadPath(threadId, 'state', 'checkpoint'), {
      method: 'POST',
      json,
      signal,
    });
  }

  updateState(threadId: string, json: object, signal: AbortSignal): Promise<unknown> {
    return this.fetch(threadPath(threadId, 'state'), { method: 'POST', json, signal });
  }

  getHistory(threadId: string, json: object, signal: AbortSignal): Promise<WireCheckpoint[]> {
    return this.fetch(threadPath(threadId, 'history'), { method: 'POST', json, signal });
  }
}
