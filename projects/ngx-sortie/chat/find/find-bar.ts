import {
  afterRenderEffect,
  ChangeDetectionStrategy,
  Component,
  computed,
  effect,
  type ElementRef,
  inject,
  input,
  signal,
  untracked,
  viewChild,
  ViewEncapsulation,
} from '@angular/core';
import type { Agent } from 'ngx-sortie';
import { ExportButton } from '../export/export-button';
import { isThreadPartial, loadThread } from '../export/load-thread';
import { CHAT_STRINGS } from '../strings/strings';
import { IconButton } from '../theme/icon-button';
import { MatchView } from './match-view';
import { Search } from './search';

/** How long typing must pause before the search begins, so that half a word unfolds nothing. */
const TYPING_PAUSE = 250;

/** The field, the count and the buttons of a search in the open thread. */
@Component({
  selector: 'chat-find-bar',
  imports: [ExportButton, IconButton],
  templateUrl: './find-bar.html',
  styleUrl: './find-bar.css',
  // Its styles mark text in the messages, which are outside it.
  encapsulation: ViewEncapsulation.None,
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { role: 'search', '[attr.aria-label]': 'strings.find', '(keydown)': 'onKey($event)' },
})
export class FindBar {
  /** The agent whose thread is searched. */
  readonly agent = input.required<Agent>();
  /** The element that scrolls its messages. */
  readonly log = input.required<HTMLElement>();
  /** Each new request focuses the field. Its `opener` had the focus before. */
  readonly request = input.required<{ opener: Element | null }>();
  /** Removes the bar. */
  readonly close = input.required<() => void>();

  private readonly field = viewChild.required<ElementRef<HTMLInputElement>>('field');
  private readonly matches = new MatchView();
  private readonly isLoading = signal(false);

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly typed = signal('');
  protected readonly search = new Search(this.agent);
  private readonly isSearching = computed(() => this.search.pattern() !== undefined);
  protected readonly count = computed(() => {
    const total = this.search.total();
    if (total > 0) return this.strings.matchCount(this.search.index() + 1, total);
    return this.isSearching() && !this.isLoading() ? this.strings.noMatches : '';
  });
  protected readonly notice = computed(() => {
    if (!this.isSearching()) return '';
    if (this.isLoading()) return this.strings.loadingThread;
    return isThreadPartial(this.agent()) ? this.strings.threadPartial : '';
  });

  constructor() {
    afterRenderEffect(() => {
      this.request();
      this.field().nativeElement.focus();
      this.field().nativeElement.select();
    });
    effect((onCleanup) => {
      const typed = this.typed();
      const timer = setTimeout(() => this.search.query.set(typed), TYPING_PAUSE);
      onCleanup(() => clearTimeout(timer));
    });
    effect((onCleanup) => {
      const subscription = this.agent().events$.subscribe(({ type }) => {
        if (type === 'open') untracked(this.close)();
      });
      onCleanup(() => subscription.unsubscribe());
    });
    effect((onCleanup) => {
      if (!this.isSearching()) return;
      const [agent, loading] = [this.agent(), new AbortController()];
      // Another version of a turn may bring cards that are not loaded.
      agent.subagents();
      untracked(() => void this.load(agent, loading.signal));
      onCleanup(() => loading.abort());
    });
    effect((onCleanup) => {
      this.search.pattern();
      this.search.current();
      // Going to a match draws views, which must not happen while Angular is drawing.
      const timer = setTimeout(() => this.showCurrent());
      onCleanup(() => clearTimeout(timer));
    });
  }

  protected move(by: 1 | -1): void {
    if (this.search.query() !== this.typed()) return this.search.query.set(this.typed());
    // The only match is still the current one, but the reader may have scrolled away from it.
    if (this.search.total() === 1) this.showCurrent();
    else this.search.move(by);
  }

  /** Closes the bar, and leaves the focus at the match, or else where it was. */
  protected leave(): void {
    const targets = [this.matches.row(), this.request().opener, this.log()];
    const target = targets.find((each) => each?.isConnected && each.tagName !== 'BODY');
    if (target instanceof HTMLElement) target.focus({ preventScroll: true });
    this.close()();
  }

  protected onKey(event: KeyboardEvent): void {
    if (event.isComposing) return;
    const isInField = event.target === this.field().nativeElement;
    // A second Ctrl+F is left to the browser.
    if (isInField && (event.ctrlKey || event.metaKey) && /^f$/i.test(event.key)) {
      return event.stopPropagation();
    }
    if (event.key === 'Escape') this.leave();
    else if (event.key === 'Enter' && isInField) this.move(event.shiftKey ? -1 : 1);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  private async load(agent: Agent, signal: AbortSignal): Promise<void> {
    this.isLoading.set(true);
    await loadThread(agent, signal);
    if (!signal.aborted) this.isLoading.set(false);
  }

  private showCurrent(): void {
    const [pattern, match] = [this.search.pattern(), this.search.current()];
    if (pattern && match) void this.matches.show(this.log(), pattern, match);
    else this.matches.clear();
  }
}
