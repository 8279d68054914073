import type { Client } from '@langchain/langgraph-sdk';
import {
  TransportError,
  type ThreadDirectory,
  type ThreadPage,
  type ThreadSummary,
} from 'ngx-sortie';
import { unlessRefused, type Api, type StoredThread } from '../requests/api';
import { ownership } from './labels';
import { notesIdOf } from './note-store';
import { stopWorkOf } from './stop-work';

const DEFAULT_PAGE_SIZE = 20;
/** The most threads that one request asks for. */
const BATCH_SIZE = 200;
/** Servers cannot search titles. Once a search has a match, it scans no further than this. */
const MAX_SCANNED = 1000;

function toSummary({ thread_id: id, metadata, updated_at }: StoredThread): ThreadSummary {
  const title = metadata?.['title'];
  return { id, title: typeof title === 'string' ? title : '', updatedAt: Date.parse(updated_at) };
}

/** Names the cause of an HTTP error that the SDK threw. */
async function explained<T>(request: Promise<T>): Promise<T> {
  try {
    return await request;
  } catch (error) {
    const isResponse = error instanceof Error && 'status' in error && 'text' in error;
    throw isResponse ? TransportError.fromStatus(Number(error.status), String(error.text)) : error;
  }
}

/** The threads of one assistant. */
export class LangGraphThreads implements ThreadDirectory {
  private readonly signal: AbortSignal;

  constructor(
    private readonly threads: Client['threads'],
    private readonly api: Api,
  ) {
    this.signal = api.lifetime;
  }

  async list({ query = '', cursor = '0', limit = DEFAULT_PAGE_SIZE } = {}): Promise<ThreadPage> {
    const wanted = query.trim().toLowerCase();
    const batchSize = wanted ? BATCH_SIZE : Math.min(limit + 1, BATCH_SIZE);
    const threads: ThreadSummary[] = [];
    let offset = Number(cursor);

    while (!wanted || threads.length === 0 || offset < Number(cursor) + MAX_SCANNED) {
      const batch = await this.search(offset, batchSize);
      for (const thread of batch) {
        const summary = toSummary(thread);
        const isBackgroundTask = !!thread.metadata?.['parent_thread_id'];
        if (!isBackgroundTask && summary.title.toLowerCase().includes(wanted)) {
          if (threads.length === limit) return { threads, next: String(offset) };
          threads.push(summary);
        }
        offset++;
      }
      if (batch.length < batchSize) return { threads };
    }
    return { threads, next: String(offset) };
  }

  async rename(id: string, title: string): Promise<void> {
    const { signal } = this;
    await explained(this.threads.update(id, { metadata: { title }, returnMinimal: true, signal }));
  }

  async delete(id: string): Promise<void> {
    const { signal, threads } = this;
    await stopWorkOf(this.api, id);
    await explained(threads.delete(id, { signal }));
    // Most threads have no notes.
    await unlessRefused(explained(threads.delete(notesIdOf(id), { signal })), () => undefined);
  }

  private search(offset: number, limit: number): Promise<StoredThread[]> {
    const { signal, threads } = this;
    const metadata = ownership(this.api.options.assistantId);
    const query = {
      metadata,
      sortBy: 'updated_at',
      sortOrder: 'desc',
      offset,
      limit,
      signal,
    } as const;
    return unlessRefused(
      explained(threads.search({ ...query, select: ['thread_id', 'metadata', 'updated_at'] })),
      () => explained(threads.search(query)),
    );
  }
}
