import { CdkTrapFocus } from '@angular/cdk/a11y';
import { BreakpointObserver } from '@angular/cdk/layout';
import {
  afterRenderEffect,
  ChangeDetectionStrategy,
  Component,
  computed,
  DOCUMENT,
  ElementRef,
  inject,
  input,
  model,
  viewChild,
} from '@angular/core';
import { toSignal } from '@angular/core/rxjs-interop';
import type { Agent } from 'ngx-sortie';
import { NewChat } from '../composer/new-chat';
import { isAutomatic } from '../interrupt/is-automatic';
import { injectAgentOr } from '../shell/agent-input';
import { Chat } from '../shell/chat';
import { CHAT_STRINGS } from '../strings/strings';
import { ChatIcon } from '../theme/icon';
import { IconButton } from '../theme/icon-button';
import { ChatSurface } from '../theme/surface';

/** A button in the page's corner that opens a chat. Put a `<chat>` inside to configure it. */
@Component({
  selector: 'chat-popup',
  imports: [CdkTrapFocus, Chat, ChatIcon, ChatSurface, IconButton],
  templateUrl: './chat-popup.html',
  styleUrl: './chat-popup.css',
  hostDirectives: [ChatSurface],
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class ChatPopup {
  /** Defaults to `injectAgent()`. */
  readonly agent = input<Agent>();
  /** The title above the chat. */
  readonly heading = input<string>();
  /** Whether the chat is showing. */
  readonly open = model(false);

  private readonly document = inject(DOCUMENT);
  private readonly launcher = viewChild.required<ElementRef<HTMLElement>>('launcher');
  private readonly panel = viewChild<ElementRef<HTMLElement>>('panel');

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly newChat = inject(NewChat);
  protected readonly target = injectAgentOr(this.agent);
  protected readonly isWaiting = computed(
    () => !this.open() && !this.target().interrupts().every(isAutomatic),
  );
  protected readonly smallScreen = toSignal(
    inject(BreakpointObserver).observe('(max-width: 599px), (max-height: 479px)'),
    { requireSync: true },
  );

  constructor() {
    afterRenderEffect((onCleanup) => {
      const panel = this.panel()?.nativeElement;
      if (!panel) return;
      const { activeElement: opener, body } = this.document;
      // In the top layer nothing covers it, and it still inherits the page's theme and direction.
      panel.showPopover?.();
      (panel.querySelector<HTMLElement>('chat-composer textarea') ?? panel).focus();
      onCleanup(() => {
        // Focus that has moved on into the page stays there.
        if (this.document.activeElement !== body) return;
        const canReturn = opener instanceof HTMLElement && opener !== body && opener.isConnected;
        (canReturn ? opener : this.launcher().nativeElement).focus();
      });
    });
  }

  protected onEscape(event: Event): void {
    const isComposing = event instanceof KeyboardEvent && event.isComposing;
    if (!event.defaultPrevented && !isComposing) this.open.set(false);
  }
}
