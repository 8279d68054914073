import {
  afterNextRender,
  afterRenderEffect,
  DestroyRef,
  Directive,
  ElementRef,
  inject,
  NgZone,
  signal,
} from '@angular/core';
import { Floor } from './floor';

/** A reader who scrolls down to within this many pixels of the end is following again. */
const NEAR_END = 32;

/** Keeps its host scrolled to the end for as long as the reader is there. It takes one child element. */
@Directive({
  selector: '[chatScroll]',
  exportAs: 'chatScroll',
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
    // Not host bindings: a server would write those as a style attribute, which a strict CSP refuses.
    afterRenderEffect(() => {
      const overflowAnchor = this.following() ? 'none' : '';
      Object.assign(this.element.style, { position: 'relative', overflowAnchor });
    });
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

  /** Scrolls to the start of the content, and leaves the view there. */
  holdAtStart(): void {
    this.hold();
    this.element.scrollTop = 0;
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
    const content = element.firstElementChild;
    if (!(content instanceof HTMLElement)) throw new Error('chatScroll needs a child element.');
    const floor = new Floor(element);
    this.observer = new ResizeObserver(() => this.settle(floor, content.offsetHeight));
    this.observer.observe(element);
    this.observer.observe(content);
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

  private settle(floor: Floor, height: number): void {
    const { scrollTop } = this.element;
    if (height < floor.height) floor.moveTo(height);
    const end = this.element.scrollHeight - this.element.clientHeight;
    // A view that grows taller also moves up, but stays at the end.
    const wentUp = scrollTop < Math.min(this.lastTop, end) - 1;
    const reach = scrollTop > this.lastTop ? NEAR_END : 1;
    if (wentUp) this.following.set(false);
    else if (end - scrollTop <= reach && this.showsLatest()) this.following.set(true);

    if (this.following()) this.element.scrollTop = end;
    this.lastTop = this.element.scrollTop;
    floor.moveTo(height);
  }
}
