import { effect, inject, untracked, type Signal, type WritableSignal } from '@angular/core';
import type { Agent } from 'ngx-sortie';
import { DRAFT_STORAGE } from './draft-storage';

/** Held by agent, so that drafts outlive a composer and two chats never share one. */
const inMemory = new WeakMap<Agent, Map<string | null, string>>();

/** Makes the composer's text change with the open thread, so that each thread keeps its own. */
export function keepDraft(agent: Signal<Agent>, text: WritableSignal<string>): void {
  const storage = inject(DRAFT_STORAGE, { optional: true });
  let isFirst = true;
  let save = (): void => undefined;

  effect((onCleanup) => {
    const owner = agent();
    const drafts = inMemory.get(owner) ?? new Map<string | null, string>();
    inMemory.set(owner, drafts);
    let threadId: string | null;

    const open = (id: string | null): void => {
      threadId = id;
      if (!drafts.has(id)) drafts.set(id, storage?.read(id) ?? '');
      untracked(() => text.set(drafts.get(id) ?? ''));
    };
    const write = (draft: string): void => {
      if (draft === (drafts.get(threadId) ?? '')) return;
      drafts.set(threadId, draft);
      storage?.write(threadId, draft);
    };
    save = () => write(untracked(text));
    // Text that the app put in the composer wins over a kept draft.
    const preset = isFirst && untracked(text);
    isFirst = false;
    open(untracked(owner.threadId));
    if (preset) text.set(preset);

    const subscription = owner.events$.subscribe((event) => {
      if (event.type === 'open') {
        save();
        open(event.threadId);
      } else if (event.type === 'thread') {
        // The new chat has become this thread, so what is being typed goes with it.
        write('');
        threadId = event.threadId;
        save();
      }
    });
    onCleanup(() => {
      save();
      subscription.unsubscribe();
    });
  });

  effect(() => {
    text();
    save();
  });
}
