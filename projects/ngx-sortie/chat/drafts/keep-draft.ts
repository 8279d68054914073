import { effect, inject, signal, untracked, type Signal, type WritableSignal } from '@angular/core';
import type { Agent, Drafts, Media } from 'ngx-sortie';
import { DRAFT_STORAGE } from './draft-storage';

const TEXT = 'composer-text';
/** The name of the draft that holds the composer's files. */
export const FILES = 'composer-files';

/** Makes the composer's text and files those of the open thread's draft. */
export function keepDraft(
  agent: Signal<Agent>,
  text: WritableSignal<string>,
  files: WritableSignal<readonly Media[]>,
): void {
  const webStorage = inject(DRAFT_STORAGE, { optional: true });
  /** The draft that the composer is showing, and the thread that web storage has it under. */
  const open = signal<{ drafts: Drafts; webKey?: string | null } | undefined>(undefined);
  /** What the composer held when it last agreed with that draft. */
  let agreed = { text: '', files: untracked(files) };

  const save = (): void => {
    const [target, now] = untracked(() => [open(), { text: text(), files: files() }] as const);
    if (!target) return;
    if (now.text !== agreed.text) {
      untracked(() => target.drafts.set(TEXT, now.text || undefined));
      if (target.webKey !== undefined) webStorage?.write(target.webKey, now.text);
    }
    if (now.files !== agreed.files) {
      untracked(() => target.drafts.set(FILES, now.files.length > 0 ? now.files : undefined));
    }
    agreed = now;
  };
  const show = (shown: Partial<typeof agreed>): void => {
    agreed = { ...agreed, ...shown };
    text.set(agreed.text);
    files.set(agreed.files);
  };
  const openDraft = (from: Agent): void => {
    const [drafts, threadId] = [from.drafts(), from.threadId()];
    const inWebStorage = webStorage?.read(threadId) ?? '';
    // Web storage knows no owners, so what it has is handed over to the first who asks.
    const isOwned = from.owner() !== null;
    if (isOwned && inWebStorage) {
      drafts.set(TEXT, inWebStorage);
      webStorage?.write(threadId, '');
    }
    open.set({ drafts, webKey: isOwned ? undefined : threadId });
    show({ text: drafts.get(TEXT) ?? inWebStorage, files: drafts.get(FILES) ?? [] });
  };

  effect((onCleanup) => {
    const current = agent();
    untracked(() => {
      // Text that the app put in the composer wins over a kept draft.
      const preset = !open() && text();
      openDraft(current);
      if (preset) text.set(preset);
      save();
    });
    const subscription = current.events$.subscribe((event) => {
      const target = untracked(open);
      if (event.type === 'open') {
        save();
        untracked(() => openDraft(current));
      } else if (event.type === 'thread' && target?.webKey === null) {
        // The new chat has become this thread, so what is being typed goes with it.
        webStorage?.write(null, '');
        webStorage?.write(event.threadId, untracked(text));
        open.set({ ...target, webKey: event.threadId });
      }
    });
    onCleanup(() => {
      save();
      subscription.unsubscribe();
    });
  });

  // Runs when the user types, and when a stored draft arrives.
  effect(() => {
    text();
    files();
    save();
    const drafts = open()?.drafts;
    const stored = { text: drafts?.get<string>(TEXT), files: drafts?.get<Media[]>(FILES) };
    untracked(() =>
      show({ text: stored.text ?? agreed.text, files: stored.files ?? agreed.files }),
    );
  });
}
