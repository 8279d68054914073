import { TransportError, type ThreadDirectory, type ThreadPage } from 'ngx-sortie';
import type { StoredHeader, StoredTurn } from './format';
import type { Shelf } from './shelf';

const PAGE_SIZE = 30;
const MAX_TITLE_LENGTH = 80;

const HEADERS = 'thread/';
const turnsOf = (threadId: string): string => `turn/${encodeURIComponent(threadId)}/`;

/**
 * The threads kept in this browser. Each turn is a record of its own, so saving costs the same in
 * a long thread, and two tabs on one thread do not write over each other's turns.
 */
export class Archive implements ThreadDirectory {
  /** A run that is still being read must not bring its thread back. */
  private readonly deleted = new Set<string>();

  constructor(private readonly shelf: Shelf) {}

  /** Why part of a thread is not in the storage, if any is not. */
  failureOf(threadId: string): string | undefined {
    return this.shelf.failureOf(turnsOf(threadId), HEADERS + threadId);
  }

  /** A thread's turns, oldest first, and the last one shown. An unknown thread has none. */
  open(threadId: string): { turns: StoredTurn[]; headId: string | undefined } {
    this.deleted.delete(threadId);
    const turns = this.shelf
      .keys(turnsOf(threadId))
      .flatMap((key) => this.shelf.read<StoredTurn>(key) ?? [])
      .sort((a, b) => a.createdAt - b.createdAt);
    return { turns, headId: this.headerOf(threadId)?.headId };
  }

  saveTurn(threadId: string, turn: StoredTurn): void {
    if (!this.deleted.has(threadId)) this.shelf.write(turnsOf(threadId) + turn.id, turn);
  }

  /** A thread goes with its only turn. */
  removeTurn(threadId: string, turnId: string): void {
    this.shelf.remove(turnsOf(threadId) + turnId);
    if (this.shelf.keys(turnsOf(threadId)).length === 0) this.shelf.remove(HEADERS + threadId);
  }

  /** Makes a turn the last one shown. The first to be so gives the thread its title. */
  saveHead(id: string, head: StoredTurn): void {
    if (this.deleted.has(id)) return;
    const title = this.headerOf(id)?.title ?? titleOf(head);
    this.shelf.write(HEADERS + id, { id, title, updatedAt: Date.now(), headId: head.id });
  }

  async list({ query = '', cursor = '0', limit = PAGE_SIZE } = {}): Promise<ThreadPage> {
    const threads = this.shelf
      .keys(HEADERS)
      .map((key) => this.summaryOf(key.slice(HEADERS.length)))
      .filter(({ title }) => title.toLowerCase().includes(query.toLowerCase()))
      .sort((a, b) => b.updatedAt - a.updatedAt);
    const end = Number(cursor) + limit;
    return {
      threads: threads.slice(Number(cursor), end),
      next: end < threads.length ? String(end) : undefined,
    };
  }

  async rename(id: string, title: string): Promise<void> {
    const header = this.headerOf(id);
    if (!header) throw new TransportError(`This browser has no thread ${id}.`, 'storage');
    this.shelf.write(HEADERS + id, { ...header, title });
    const failure = this.shelf.failureOf(HEADERS + id);
    if (failure) throw new TransportError(`The title is not saved. ${failure}`, 'storage');
  }

  async delete(id: string): Promise<void> {
    this.deleted.add(id);
    for (const key of [...this.shelf.keys(turnsOf(id)), HEADERS + id]) this.shelf.remove(key);
  }

  private headerOf(id: string): StoredHeader | undefined {
    return this.shelf.read<StoredHeader>(HEADERS + id);
  }

  /** A thread that cannot be read is listed too, so that it can be deleted. */
  private summaryOf(id: string): ThreadPage['threads'][number] {
    try {
      const { title = '', updatedAt = 0 } = this.headerOf(id) ?? {};
      return { id, title, updatedAt };
    } catch {
      return { id, title: '', updatedAt: 0 };
    }
  }
}

function titleOf({ messages }: StoredTurn): string {
  const names = messages
    .flatMap(({ parts }) => parts)
    .map((part) => (part.type === 'text' ? part.text : part.type === 'media' && part.name) || '');
  const title = names.find((name) => name.trim())?.slice(0, 4 * MAX_TITLE_LENGTH) ?? '';
  return [...title.trim().replace(/\s+/g, ' ')].slice(0, MAX_TITLE_LENGTH).join('');
}
