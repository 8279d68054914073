import { DOCUMENT, inject, InjectionToken, type Provider } from '@angular/core';

const FORMAT_VERSION = 1;

/** Where drafts go so that they outlast the page. */
export interface DraftStorageOptions {
  /** Keeps one chat's or one user's drafts apart from another's. Default `'default'`. */
  readonly scope?: string;
  /** `'session'` forgets drafts when the tab closes. Default `'local'`. */
  readonly area?: 'local' | 'session';
}

/** Keeps unsent text in web storage, one entry per thread. `null` is the new chat. */
class DraftStorage {
  constructor(
    private readonly open: () => Storage | undefined,
    private readonly scope: string,
  ) {}

  read(threadId: string | null): string {
    try {
      const { version, text } = JSON.parse(this.open()?.getItem(this.keyOf(threadId)) ?? '{}');
      return version === FORMAT_VERSION && typeof text === 'string' ? text : '';
    } catch {
      return '';
    }
  }

  write(threadId: string | null, text: string): void {
    const key = this.keyOf(threadId);
    try {
      // Removed first, so that a write that fails leaves no older text to come back.
      this.open()?.removeItem(key);
      if (text) this.open()?.setItem(key, JSON.stringify({ version: FORMAT_VERSION, text }));
    } catch {
      // Storage is full or blocked. The draft is still in memory, and typing must go on.
    }
  }

  private keyOf(threadId: string | null): string {
    return `ngx-sortie:draft:${this.scope}:${threadId ?? ''}`;
  }
}

export const DRAFT_STORAGE = new InjectionToken<DraftStorage>('ngx-sortie draft storage');

/**
 * Also keeps the composer's text in web storage, so that it outlasts the tab on an agent that has no
 * `owner`. An agent with one takes these drafts over.
 */
export function provideDraftStorage({
  scope = 'default',
  area = 'local',
}: DraftStorageOptions = {}): Provider {
  const useFactory = (): DraftStorage => {
    const window = inject(DOCUMENT).defaultView;
    return new DraftStorage(() => window?.[`${area}Storage`], scope);
  };
  return { provide: DRAFT_STORAGE, useFactory };
}
