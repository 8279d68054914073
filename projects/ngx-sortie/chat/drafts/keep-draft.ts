import { effect, inject, untracked, type Signal, type WritableSignal } from '@angular/core';
import type { Agent, Media } from 'ngx-sortie';
import type { Attachments } from '../composer/attachments';
import { DRAFT_STORAGE } from './draft-storage';

interface Draft {
  readonly text: string;
  /** Kept in memory only: they would soon fill web storage. */
  readonly files: readonly Media[];
}

/** Held by agent, so that drafts outlive a composer and two chats never share one. */
const inMemory = new WeakMap<Agent, Map<string | null, Draft>>();

/** Makes the composer's text and files change with the open thread, so that each keeps its own. */
export function keepDraft(
  agent: Signal<Agent>,
  text: WritableSignal<string>,
  attached: Attachments,
): void {
  const storage = inject(DRAFT_STORAGE, { optional: true });
  let isFirst = true;
  let save = (): void => undefined;

  effect((onCleanup) => {
    const owner = agent();
    const drafts = inMemory.get(owner) ?? new Map<string | null, Draft>();
    inMemory.set(owner, drafts);
    let threadId: string | null;

    const open = (id: string | null): void => {
      threadId = id;
      const draft = drafts.get(id) ?? { text: storage?.read(id) ?? '', files: [] };
      drafts.set(id, draft);
      untracked(() => text.set(draft.text));
      attached.reset(draft.files);
    };
    const write = (draft: Draft): void => {
      if (draft.text !== (drafts.get(threadId)?.text ?? '')) storage?.write(threadId, draft.text);
      drafts.set(threadId, draft);
    };
    save = () => write({ text: untracked(text), files: untracked(attached.files) });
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
        write({ text: '', files: [] });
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
