import { afterNextRender, ApplicationRef, DestroyRef, inject, Injector } from '@angular/core';
import { Marks } from './marks';
import { Revealer, type Place } from './reveal';
import { scrollTo } from './scroll-to';
import type { Match } from './search';
import { textRanges } from './text-ranges';

/** How long one wait for a lazy view lasts, in milliseconds, and how many a match may take. */
const WAIT = 100;
const MOST_WAITS = 30;

/** Shows a search in the page: marks the matches that are drawn, and goes to the current one. */
export class MatchView {
  private readonly injector = inject(Injector);
  private readonly app = inject(ApplicationRef);
  private readonly allMarks = new Marks('sortie-match', 0);
  private readonly currentMark = new Marks('sortie-current-match', 1);
  private readonly observer = new MutationObserver(() => this.markSoon());
  private frame = 0;
  private visit = new AbortController();
  private shown?: { log: HTMLElement; pattern: RegExp; occurrence: number; place?: Place };

  constructor() {
    inject(DestroyRef).onDestroy(() => this.clear());
  }

  /** The message that holds the current match, once it is drawn. */
  row(): HTMLElement | undefined {
    return this.shown?.place?.element.closest<HTMLElement>('chat-message') ?? undefined;
  }

  /** Marks the pattern in `log`, and unfolds and scrolls to the match. A later call takes over. */
  async show(log: HTMLElement, pattern: RegExp, match: Match): Promise<void> {
    this.clear();
    const { signal } = this.visit;
    this.shown = { log, pattern, occurrence: match.occurrence };
    this.observer.observe(log, { childList: true, characterData: true, subtree: true });
    this.markSoon();
    let waits = 0;
    const settle = async (): Promise<boolean> => {
      const isLoading = await this.settle();
      signal.throwIfAborted();
      return isLoading && waits++ < MOST_WAITS;
    };
    try {
      const place = await new Revealer(log, settle).reveal(match, pattern);
      await settle();
      this.shown.place = place;
      // Cards and code off the screen have a guessed height until they are scrolled to.
      for (let pass = 0; pass < 3 && !signal.aborted; pass++) {
        scrollTo(this.mark() ?? place.element, log);
        await new Promise(requestAnimationFrame);
      }
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  /** Removes the marks, and gives up going to a match. */
  clear(): void {
    this.visit.abort();
    this.visit = new AbortController();
    this.observer.disconnect();
    this.shown?.place?.element.removeAttribute('data-found');
    this.shown = undefined;
    this.mark();
  }

  /** Resolves after the next render, to whether a view was still loading then. */
  private async settle(): Promise<boolean> {
    await new Promise<void>((done) => afterNextRender(done, { injector: this.injector }));
    // An app may never be stable, as while it streams.
    const timeout = new Promise<boolean>((done) => setTimeout(done, WAIT, true));
    return Promise.race([this.app.whenStable().then(() => false), timeout]);
  }

  private markSoon(): void {
    this.frame ||= requestAnimationFrame(() => this.mark());
  }

  /** Marks what is drawn now, and returns the current match's range. */
  private mark(): Range | undefined {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    const { shown } = this;
    this.allMarks.set(shown ? textRanges(shown.log, shown.pattern) : []);
    let current: Range | undefined;
    if (shown?.place) {
      const { element, skipped } = shown.place;
      const ranges = textRanges(element, shown.pattern, skipped);
      current = ranges[shown.occurrence] ?? ranges.at(-1);
      // A match that no view spells out is shown by outlining what holds it.
      element.toggleAttribute('data-found', !current || typeof Highlight === 'undefined');
    }
    this.currentMark.set(current ? [current] : []);
    return current;
  }
}
