import { isPlatformBrowser } from '@angular/common';
import {
  afterNextRender,
  ChangeDetectionStrategy,
  Component,
  computed,
  DOCUMENT,
  effect,
  ElementRef,
  inject,
  Injector,
  input,
  numberAttribute,
  output,
  PLATFORM_ID,
  untracked,
  viewChild,
  viewChildren,
} from '@angular/core';
import type { Agent, Transcript } from 'ngx-sortie';
import { BehaviorSubject, debounceTime, filter, skip } from 'rxjs';
import { NewChat } from '../composer/new-chat';
import { DRAFT_STORAGE } from '../drafts/draft-storage';
import { CHAT_STRINGS } from '../strings/strings';
import { injectAgentOr } from '../shell/agent-input';
import { ChatSurface } from '../theme/surface';
import { ThreadList } from './thread-list';
import { ThreadRow } from './thread-row';

const SEARCH_DELAY_MS = 200;

/** The user's threads, to search, open, rename and delete. Absent if the transport lists none. */
@Component({
  selector: 'chat-threads',
  imports: [ThreadRow],
  templateUrl: './chat-threads.html',
  styleUrl: './chat-threads.css',
  hostDirectives: [ChatSurface],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { '[hidden]': '!list()' },
})
export class ChatThreads {
  /** Whose threads to list. The default is the nearest agent. */
  readonly agent = input<Agent>();
  /** How many threads to load at a time. */
  readonly pageSize = input(20, { transform: numberAttribute });
  /** The user picked a thread, or a new chat if `null`. A drawer can close on it. */
  readonly opened = output<string | null>();

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly source = injectAgentOr(this.agent);
  protected readonly queries = new BehaviorSubject('');
  protected readonly list = computed(() => {
    const directory = this.source().threads;
    return directory && new ThreadList(directory, this.pageSize());
  });
  protected readonly emptyText = computed(() => {
    const list = this.list();
    if (!list || list.threads().length > 0 || list.error()) return '';
    if (list.isLoading()) return this.strings.loadingThreads;
    return list.query() ? this.strings.noMatchingThreads : this.strings.noThreads;
  });

  private readonly newChat = inject(NewChat);
  private readonly drafts = inject(DRAFT_STORAGE, { optional: true });
  private readonly rows = viewChildren(ThreadRow);
  private readonly newThread = viewChild.required<ElementRef<HTMLElement>>('newThread');

  constructor() {
    if (!isPlatformBrowser(inject(PLATFORM_ID))) return;
    this.keepFocusThroughMoves();
    effect((onCleanup) => {
      const list = this.list();
      if (!list) return;
      // Another agent's list takes up the search that is still in the box.
      untracked(() => void list.search(this.queries.value));
      const subscription = this.source()
        .events$.pipe(filter(({ type }) => type === 'run-start' || type === 'run-end'))
        .subscribe(() => void list.refresh());
      subscription.add(
        this.queries
          .pipe(skip(1), debounceTime(SEARCH_DELAY_MS))
          .subscribe((query) => void list.search(query)),
      );
      onCleanup(() => {
        subscription.unsubscribe();
        list.cancel();
      });
    });
  }

  protected open(id: string | null): void {
    if (id === null) this.newChat.start(this.source());
    else this.source().switchThread(id);
    this.opened.emit(id);
  }

  protected showMore(list: ThreadList): void {
    // The button goes with the last page. From the last row, Tab leads into the new ones.
    this.rows().at(-1)?.focus();
    void list.loadMore();
  }

  protected async delete(list: ThreadList, id: string): Promise<void> {
    const index = list.threads().findIndex((thread) => thread.id === id);
    const neighbour = this.rows()[index + 1] ?? this.rows()[index - 1];
    (neighbour ?? this.newThread().nativeElement).focus();
    // Once the thread is gone, nothing could stop its run.
    if (this.source().threadId() === id && this.source().isLoading()) this.source().stop();
    if (this.source().threadId() === id) this.stopBackgroundTasks();
    if (!(await list.delete(id))) return;
    if (this.source().threadId() === id) this.source().switchThread(null);
    this.drafts?.write(id, '');
  }

  private stopBackgroundTasks(within: Transcript = this.source()): void {
    for (const card of within.subagents().values()) {
      if (card.isBackground) card.stop();
      else this.stopBackgroundTasks(card);
    }
  }

  /** A thread that changes moves to the top, and a browser blurs an element that is moved. */
  private keepFocusThroughMoves(): void {
    const document = inject(DOCUMENT);
    const injector = inject(Injector);
    effect(() => {
      this.list()?.threads();
      const focused = document.activeElement;
      if (!(focused instanceof HTMLElement) || !focused.closest('chat-thread-row')) return;
      const restore = (): void => {
        if (document.activeElement === document.body) focused.focus();
      };
      untracked(() => afterNextRender(restore, { injector }));
    });
  }
}
