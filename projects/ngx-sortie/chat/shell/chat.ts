import {
  afterNextRender,
  ChangeDetectionStrategy,
  Component,
  computed,
  effect,
  inject,
  input,
  model,
  signal,
  untracked,
  viewChild,
} from '@angular/core';
import { outputFromObservable, takeUntilDestroyed } from '@angular/core/rxjs-interop';
import type { Agent } from 'ngx-sortie';
import type { AttachmentOptions } from '../composer/attachment-options';
import { ChatComposer } from '../composer/composer';
import { FileDrop } from '../composer/file-drop';
import { ChatFind } from '../find/find';
import { NewChat } from '../composer/new-chat';
import { PlacedInterrupts } from '../interrupt/placed-interrupts';
import { Turns, type Ratings } from '../message/turns';
import { ChatMessages } from '../messages/messages';
import { ChatScroll } from '../scroll/scroll';
import { CHAT_STRINGS } from '../strings/strings';
import { IconButton } from '../theme/icon-button';
import { ChatSurface } from '../theme/surface';
import { VIEW_SCOPE } from '../views/view-scope';
import { ChatWorkspace } from '../workspace/chat-workspace';
import { provideWorkspace } from '../workspace/workspace';
import { injectAgentOr } from './agent-input';
import { Announcer } from './announcer';
import { ChatConnection } from './connection';
import { Layout, type Panel } from './layout';
import { preloadFirstAnswer } from './preload';
import { RunState } from './run-state';
import { Welcome, type Suggestion } from './welcome';

/**
 * A whole chat. Content marked `sidebar`, `threads`, `header`, `welcome`, `composer` or `footer`
 * goes in that place, and view templates replace the default views.
 */
@Component({
  selector: 'chat',
  imports: [
    Announcer,
    ChatComposer,
    ChatConnection,
    ChatFind,
    ChatMessages,
    ChatScroll,
    ChatWorkspace,
    FileDrop,
    IconButton,
    Layout,
    RunState,
    Welcome,
  ],
  templateUrl: './chat.html',
  styleUrl: './chat.css',
  providers: [VIEW_SCOPE, Turns, provideWorkspace()],
  viewProviders: [PlacedInterrupts],
  hostDirectives: [ChatSurface],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { '[attr.data-status]': 'target().status()' },
})
export class Chat {
  /** Defaults to `injectAgent()`. */
  readonly agent = input<Agent>();
  /** Messages that an empty chat offers. */
  readonly suggestions = input<readonly Suggestion[]>([]);
  /** What can be attached, or `false` for nothing. */
  readonly attachments = input<AttachmentOptions | false>({});
  /** The text in the composer. */
  readonly draft = model('');
  /** Emits the reader's ratings. The buttons are shown only if this has a listener. */
  readonly feedback = outputFromObservable(inject(Turns).feedback);
  /** Ratings that were given earlier, by message id. Each new value replaces those that show. */
  readonly ratings = input<Ratings>();

  private readonly composer = viewChild.required(ChatComposer);
  private readonly scroll = viewChild.required(ChatScroll);

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly target = injectAgentOr(this.agent);
  protected readonly drawer = signal<Panel | null>(null);
  protected readonly isEmpty = computed(
    () => this.target().status() === 'idle' && this.target().messages().length === 0,
  );

  /** Messages that have waited or been sent before. When one goes, the user did not just send it. */
  private readonly known = new Set<string>();

  constructor() {
    const { ratings } = inject(Turns);
    effect(() => ratings.set(this.ratings() ?? {}));
    // A chat that is new already opens no thread, and its drawer must still close.
    inject(NewChat)
      .started.pipe(takeUntilDestroyed())
      .subscribe(() => this.drawer.set(null));
    effect(() => {
      for (const { id } of this.target().queue()) this.known.add(id);
    });
    effect((onCleanup) => {
      const subscription = this.target().events$.subscribe((event) => {
        if (event.type === 'open') {
          this.drawer.set(null);
          this.known.clear();
          untracked(this.scroll).follow();
        } else if (event.type === 'draft' && event.status === 'sending') {
          if (!this.known.has(event.message.id)) untracked(this.scroll).follow();
          this.known.add(event.message.id);
        }
      });
      onCleanup(() => subscription.unsubscribe());
    });
    effect(() => (this.isEmpty() ? this.scroll().holdAtStart() : this.scroll().follow()));
    // A view that fails to load now is fetched again when it is needed.
    afterNextRender(() => void preloadFirstAnswer().catch(() => undefined));
  }

  /** Puts the cursor in the composer. */
  focus(): void {
    this.composer().focus();
  }

  /** Home and End reach the ends of the whole thread, not only of what is drawn. */
  protected onKey(event: KeyboardEvent, messages: ChatMessages): void {
    if (event.target instanceof Element && event.target.closest('input, textarea, select')) return;
    if (event.key === 'Home') messages.showFirst();
    else if (event.key === 'End') this.scroll().follow();
    else return;
    event.preventDefault();
  }
}
