import type { MessageData, ThreadDirectory, ThreadPage, ThreadSummary } from 'ngx-sortie';
import { validate as isUuid } from 'uuid';
import { unlessRefused, type Api } from '../client/api';
import type { StoredThread } from '../client/threads-client';

const MAX_TITLE_LENGTH = 80;
const DEFAULT_PAGE_SIZE = 20;
/** Servers cannot search titles, so one call scans at most this many threads, in batches. */
const MAX_SCANNED = 1000;
const SCAN_BATCH_SIZE = 200;

/** The metadata by which servers mark an assistant's threads. */
function ownership(assistantId: string): Record<string, string> {
  return isUuid(assistantId) ? { assistant_id: assistantId } : { graph_id: assistantId };
}

function toSummary({
  thread_id: id,
  metadata,
  updated_at: updatedAt,
}: StoredThread): ThreadSummary {
  const title = metadata?.['title'];
  return { id, title: typeof title === 'string' ? title : '', updatedAt: Date.parse(updatedAt) };
}

/** The threads of one assistant. */
export class LangGraphThreads implements ThreadDirectory {
  constructor(private readonly api: Api) {}

  /** Creates a thread named after its first message. Doing so twice changes nothing. */
  async create(threadId: string, first: MessageData | undefined): Promise<void> {
    const part = first?.parts[0];
    const words =
      part?.type === 'text' ? part.text : part?.type === 'media' ? part.name : undefined;
    const title = [...(words ?? '').slice(0, 1000).replace(/\s+/g, ' ').trim()]
      .slice(0, MAX_TITLE_LENGTH)
      .join('');
    const owner = ownership(this.api.config.assistantId);
    await this.api.threads.create(
      { thread_id: threadId, if_exists: 'do_nothing', metadata: { ...owner, title } },
      this.api.lifetime,
    );
  }

  async list({ query = '', cursor = '0', limit = DEFAULT_PAGE_SIZE } = {}): Promise<ThreadPage> {
    const wanted = query.trim().toLowerCase();
    const batchSize = wanted ? SCAN_BATCH_SIZE : limit + 1;
    const threads: ThreadSummary[] = [];
    let offset = Number(cursor);

    while (offset < Number(cursor) + MAX_SCANNED) {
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
    await this.api.threads.update(id, { title }, this.api.lifetime);
  }

  async delete(id: string): Promise<void> {
    await this.api.threads.delete(id, this.api.lifetime);
  }

  private search(offset: number, limit: number): Promise<StoredThread[]> {
    const { threads, config, lifetime: signal } = this.api;
    const metadata = ownership(config.assistantId);
    const query = {
      metadata,
      sort_by: 'updated_at',
      sort_order: 'desc',
      offset,
      limit,
    } as const;
    return unlessRefused(
      threads.search({ ...query, select: ['thread_id', 'metadata', 'updated_at'] }, signal),
      () => threads.search(query, signal),
    );
  }
}
