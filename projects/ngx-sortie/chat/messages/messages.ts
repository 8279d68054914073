import {
  ChangeDetectionStrategy,
  ChangeDetectorRef,
  Component,
  computed,
  effect,
  ElementRef,
  inject,
  input,
  untracked,
} from '@angular/core';
import type { Agent, Message, Subagent } from 'ngx-sortie';
import { InterruptOutlet } from '../interrupt/interrupt-outlet';
import { ChatScroll } from '../scroll/scroll';
import { injectAgentOr } from '../shell/agent-input';
import { LazyOutlet, LazyView } from '../shell/lazy-view';
import { CHAT_STRINGS } from '../strings/strings';
import { ChatSurface } from '../theme/surface';
import { VIEW_SCOPE } from '../views/view-scope';
import { LoadNotice } from './load-notice';
import { MessageWindow } from './message-window';
import { WindowEdge } from './window-edge';

type Side = 'earlier' | 'later';

/** The views of the messages. */
export const MESSAGE_ROWS = new LazyView(async () => (await import('./message-rows')).MessageRows);

/** The messages of the agent or of one subagent, with whatever it waits for. */
@Component({
  selector: 'chat-messages',
  imports: [InterruptOutlet, LazyOutlet, LoadNotice, WindowEdge],
  templateUrl: './messages.html',
  styleUrl: './messages.css',
  providers: [VIEW_SCOPE],
  hostDirectives: [ChatSurface],
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class ChatMessages {
  /** An agent or a subagent. Defaults to `injectAgent()`. A restored subagent is loaded. */
  readonly transcript = input<Agent | Subagent>();

  private readonly host = inject<ElementRef<HTMLElement>>(ElementRef).nativeElement;
  private readonly view = inject(ChangeDetectorRef);
  private readonly outerScroll = inject(ChatScroll, { optional: true });
  private readonly source = injectAgentOr(this.transcript);

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly subagent = computed(() => {
    const source = this.source();
    return 'type' in source ? source : null;
  });
  protected readonly agent = computed(() => {
    const source = this.source();
    return 'type' in source ? undefined : source;
  });
  /** Only the agent's own messages page as the reader scrolls. A card's page by their buttons. */
  protected readonly scroll = computed(() => (this.agent() ? this.outerScroll : null));
  protected readonly all = computed(() => this.source().messages());
  protected readonly window = new MessageWindow(this.all, () => {
    const scroll = this.scroll();
    if (!scroll) return 'grow';
    return scroll.isFollowing() ? 'follow' : 'hold';
  });
  protected readonly self = this;
  protected readonly rowsView = MESSAGE_ROWS;
  /** The index from which messages belong to a turn that is still going on. */
  protected readonly liveFrom = computed(() =>
    ['running', 'suspended'].includes(this.source().status())
      ? this.all().findLastIndex((message) => message.role === 'user')
      : Infinity,
  );
  protected readonly interrupts = computed(() =>
    this.source()
      .interrupts()
      .filter((each) => each.subagent() === this.subagent() && !each.toolCall()),
  );

  constructor() {
    effect(() => {
      const subagent = this.subagent();
      if (subagent?.loadState() === 'unloaded') untracked(() => void subagent.load());
    });
    effect(() => {
      const scroll = this.scroll();
      if (scroll) scroll.showsLatest = () => !this.window.hasLater();
    });
  }

  /** Draws the first messages, and scrolls to them. */
  showFirst(): void {
    this.scroll()?.holdAtStart();
    this.window.showFirst();
  }

  /**
   * Draws the page that holds one of the transcript's own messages, and scrolls to that message.
   * Returns its element, or `undefined` if it is not in the transcript or the views have not loaded.
   */
  show(message: Message): HTMLElement | undefined {
    const index = this.all().indexOf(message);
    if (index < 0) return undefined;
    this.outerScroll?.hold();
    this.window.show(index);
    this.view.detectChanges();
    const row = this.elements()[index - this.window.range().start];
    // A simulated DOM cannot scroll.
    row?.scrollIntoView?.({ block: 'nearest' });
    return row;
  }

  /** Draws another page, drops what is far off the other end, and moves nothing on the screen. */
  protected extend(side: Side): void {
    const scroll = this.scroll();
    const anchor = this.elements().at(side === 'earlier' ? 0 : -1);
    const draw = (): void => {
      this.window.extend(side, scroll ? this.countFarRows(side, scroll.element) : 0);
      this.view.detectChanges();
    };
    if (scroll && anchor) scroll.keepStill(anchor, draw);
    else draw();
  }

  /** Extends for someone who pressed the button, and takes them to the next message to read. */
  protected step(side: Side): void {
    const anchor = this.elements().at(side === 'earlier' ? 0 : -1);
    this.scroll()?.hold();
    this.extend(side);
    const next = side === 'earlier' ? anchor?.previousElementSibling : anchor?.nextElementSibling;
    if (next instanceof HTMLElement) next.focus();
  }

  private elements(): HTMLElement[] {
    return [
      ...this.host.querySelectorAll<HTMLElement>(':scope > chat-message-rows > chat-message'),
    ];
  }

  private countFarRows(side: Side, viewport: Element): number {
    const { top, bottom, height } = viewport.getBoundingClientRect();
    const isFar = (row: Element): boolean =>
      side === 'earlier'
        ? row.getBoundingClientRect().top > bottom + 2 * height
        : row.getBoundingClientRect().bottom < top - 2 * height;
    // The row at the growing end is the anchor, and stays.
    return Math.min(this.elements().filter(isFar).length, this.elements().length - 1);
  }
}
