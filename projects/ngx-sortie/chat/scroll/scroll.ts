import {
  afterNextRender,
  DestroyRef,
  Directive,
  ElementRef,
  inject,
  NgZone,
  signal,
} from '@angular/core';

/** A reader who scrolls down to within this many pixels of the end is following again. */
const NEAR_END = 32;

/** Keeps its host scrolled to the end for as long as the reader is there. It takes one child element. */
@Directive({
  selector: '[chatScroll]',
  exportAs: 'chatScroll',
  host: { '[style.overflow-anchor]': 'isFollowing() ? "none" : null' },
})
export class ChatScroll {
  /** The element that scrolls. */
  readonly element = inject<ElementRef<HTMLElement>>(ElementRef).nativeElement;
  /** @internal Whether the newest message is drawn, so that the end of the content is the real end. */
  showsLatest = (): boolean => true;

  private readonly following = signal(true);
  private lastTop = 0;

  /** Whether new content scrolls into view. */
  readonly isFollowing = this.following.asReadonly();

  private observer: ResizeObserver | undefined;

  constructor() {
    const zone = inject(NgZone);
    afterNextRender(() => zone.runOutsideAngular(() => this.listen()));
    inject(DestroyRef).onDestroy(() => this.observer?.disconnect());
  }

  /** Scrolls to the end, and stays there. */
  follow(): void {
    this.following.set(true);
    this.lastTop = 0;
    this.schedule();
  }

  /** Leaves the view where it is. */
  hold(): void {
    this.following.set(false);
  }

  /** @internal Makes a change to the content without moving `anchor` on the screen. */
  keepStill(anchor: Element, change: () => void): void {
    const before = anchor.getBoundingClientRect().top;
    change();
    const moved = anchor.getBoundingClientRect().top - before;
    if (Math.abs(moved) >= 1) this.element.scrollTop += moved;
    this.lastTop = this.element.scrollTop;
  }

  private listen(): void {
    // A simulated DOM, as in an app's unit tests, has no layout.
    if (typeof ResizeObserver === 'undefined') return;
    const { element } = this;
    this.observer = new ResizeObserver(() => this.settle());
    for (const each of [element, ...element.children]) this.observer.observe(each);
    element.addEventListener('scroll', () => this.schedule(), { passive: true });
    // What the reader opens grows downwards from where they clicked.
    element.addEventListener(
      'click',
      ({ target }) => {
        if (target instanceof Element && target.closest('[aria-expanded=false]')) this.hold();
      },
      { capture: true },
    );
  }

  /** Observing anew calls back right after the next layout, where measuring is free. */
  private schedule(): void {
    this.observer?.unobserve(this.element);
    this.observer?.observe(this.element);
  }

  private settle(): void {
    const { scrollTop, scrollHeight, clientHeight } = this.element;
    const end = scrollHeight - clientHeight;
    // Content that shrinks also moves the view up, but leaves it at the end.
    const wentUp = scrollTop < Math.min(this.lastTop, end) - 1;
    const reach = scrollTop > this.lastTop ? NEAR_END : 1;
    if (wentUp) this.following.set(false);
    else if (end - scrollTop <= reach && this.showsLatest()) this.following.set(true);

    if (this.following()) this.element.scrollTop = end;
    this.lastTop = this.element.scrollTop;
  }
}
