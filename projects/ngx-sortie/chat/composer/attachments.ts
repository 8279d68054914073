import { computed, signal, type WritableSignal } from '@angular/core';
import type { Agent, Drafts, Media } from 'ngx-sortie';
import { FILES } from '../drafts/keep-draft';
import type { ChatStrings } from '../strings/strings';
import type { AttachmentOptions } from './attachment-options';

/** The draft that a file was added to. */
interface Draft {
  readonly agent: Agent;
  readonly drafts: Drafts;
  readonly threadId: string | null;
  readonly owner: string | null;
}

/** A file that is being read, scaled, uploaded or converted. */
export interface PendingFile {
  readonly file: File;
  readonly draft: Draft;
  readonly controller: AbortController;
  /** From 0 to 1, once a handler has reported it. */
  readonly progress: WritableSignal<number | undefined>;
}

/** The files that will go with the next message. */
export class Attachments {
  private readonly allPending = signal<readonly PendingFile[]>([]);
  private readonly allProblems = signal<readonly { draft: Draft; text: string }[]>([]);
  private isClosed = false;

  /** The open thread's files that are ready. */
  readonly files = signal<readonly Media[]>([]);
  /** The open thread's files that are not ready yet. */
  readonly pending = computed(() => this.allPending().filter(({ draft }) => this.isOpen(draft)));
  /** Why files of the open thread were left out. */
  readonly problems = computed(() => this.allProblems().filter(({ draft }) => this.isOpen(draft)));

  constructor(
    private readonly agent: () => Agent,
    private readonly strings: ChatStrings,
  ) {}

  /** Resolves once each file is attached, refused or removed. */
  async add(files: readonly File[], options: Required<AttachmentOptions>): Promise<void> {
    const agent = this.agent();
    const draft = {
      agent,
      drafts: agent.drafts(),
      threadId: agent.threadId(),
      owner: agent.owner(),
    };
    const added = files.map((file): PendingFile => {
      return { file, draft, controller: new AbortController(), progress: signal(undefined) };
    });
    this.clearProblems();
    this.allPending.update((all) => [...all, ...added]);
    await import('./files/prepare-files').then(
      ({ prepareFiles }) =>
        prepareFiles(added, options, this.strings, {
          count: () => this.filesOf(draft).length,
          finish: (pending, result) => this.finish(pending, result),
        }),
      () => added.forEach((each) => this.finish(each, this.strings.unreadableFile(each.file.name))),
    );
  }

  /** Takes out a file that is ready. */
  remove(file: Media): void {
    this.files.update((all) => all.filter((each) => each !== file));
    this.clearProblems();
  }

  /** Takes out a file that is not ready, and tells its handler. */
  cancel(pending: PendingFile): void {
    pending.controller.abort();
    this.allPending.update((all) => all.filter((each) => each !== pending));
  }

  /** Empties the open thread's list, because its files were sent. */
  reset(): void {
    this.files.set([]);
    this.clearProblems();
  }

  /** The composer has gone. Files that become ready go straight to their thread's draft. */
  close(): void {
    this.isClosed = true;
  }

  private finish(pending: PendingFile, result: Media | string): void {
    const { draft, controller } = pending;
    if (controller.signal.aborted) return;
    this.allPending.update((all) => all.filter((each) => each !== pending));
    if (typeof result === 'string') {
      this.allProblems.update((all) => [...all, { draft, text: result }]);
    } else if (this.isOpen(draft)) this.files.update((all) => [...all, result]);
    else draft.drafts.set(FILES, [...this.filesOf(draft), result]);
  }

  private filesOf(draft: Draft): readonly Media[] {
    return this.isOpen(draft) ? this.files() : (draft.drafts.get<Media[]>(FILES) ?? []);
  }

  private clearProblems(): void {
    this.allProblems.update((all) => all.filter(({ draft }) => !this.isOpen(draft)));
  }

  /** A new chat keeps its `drafts` when it gets an id, and a reopened thread keeps its id. */
  private isOpen({ agent, drafts, threadId, owner }: Draft): boolean {
    if (this.isClosed || agent !== this.agent()) return false;
    return drafts === agent.drafts() || (threadId === agent.threadId() && owner === agent.owner());
  }
}
