import {
  afterNextRender,
  afterRenderEffect,
  ChangeDetectionStrategy,
  Component,
  computed,
  DestroyRef,
  DOCUMENT,
  effect,
  ElementRef,
  inject,
  Injector,
  input,
  linkedSignal,
  untracked,
  ViewEncapsulation,
} from '@angular/core';
import type { Transcript } from 'ngx-sortie';
import { FileList } from '../../panels/file-list';
import { CHAT_STRINGS } from '../../strings/strings';
import { ChatIcon } from '../../theme/icon';
import { IconButton } from '../../theme/icon-button';
import type { FileVersion } from '../files/agent-file';
import { FileTracker } from '../files/file-tracker';
import { Workspace, WORKSPACE_OPTIONS } from '../workspace';
import { OpenFile } from './open-file';
import { reveal } from './reveal';
import { WriteFollower } from './write-follower';

/** What `<chat-workspace>` draws. */
@Component({
  selector: 'chat-workspace-pane',
  imports: [ChatIcon, FileList, IconButton, OpenFile],
  templateUrl: './pane.html',
  styleUrl: './pane.css',
  // Its styles make room in the chat around it, and load only with it.
  encapsulation: ViewEncapsulation.None,
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: {
    role: 'region',
    tabindex: '-1',
    '[attr.aria-label]': 'strings.workspace',
    '[class.sortie-docked]': 'isDocked()',
    '[class.sortie-open]': '!!file()',
    '(keydown.escape)': 'onEscape($event)',
  },
})
export class Pane {
  /** Whose files it shows. */
  readonly transcript = input.required<Transcript>();
  /** Whether it is the pane of a `<chat>`. */
  readonly isDocked = input.required<boolean>();

  private readonly host = inject<ElementRef<HTMLElement>>(ElementRef).nativeElement;
  private readonly document = inject(DOCUMENT);
  private readonly injector = inject(Injector);
  private readonly workspace = inject(Workspace);
  private opener: Element | null = null;

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly tracker = new FileTracker(this.transcript);
  protected readonly file = computed(() => this.workspace.find(this.workspace.openPath() ?? ''));
  protected readonly showsList = linkedSignal({
    source: this.workspace.opening,
    computation: () => false,
  });

  constructor() {
    // The inputs are set only after the constructor, so nothing may read the files before this.
    effect(() => this.workspace.source.set(this.tracker.files));
    inject(DestroyRef).onDestroy(() => this.workspace.source.set(undefined));
    if (inject(WORKSPACE_OPTIONS).followsWrites ?? true) this.followWrites();
    this.closeWhenFileGoes();
    afterRenderEffect(() => {
      if (this.workspace.opening()?.isAsked && this.workspace.openPath()) this.takeFocus();
    });
  }

  protected close(): void {
    this.workspace.close();
    const { opener, injector } = this;
    this.opener = null;
    // A sheet hides the conversation, where nothing can take the focus until it is drawn again.
    afterNextRender(
      () => {
        const fallback = this.host.closest('chat')?.querySelector('[role=log]') ?? this.host;
        const target = opener?.isConnected ? opener : fallback;
        if (target instanceof HTMLElement) target.focus({ preventScroll: true });
      },
      { injector },
    );
  }

  protected onEscape(event: Event): void {
    if (!this.file()) return;
    event.stopPropagation();
    this.close();
  }

  protected showAuthor(version: FileVersion): void {
    if (this.isSheet()) this.workspace.close();
    reveal(version, this.transcript(), this.host.closest('chat') ?? this.document, this.injector);
  }

  /** A sheet covers the conversation, so it opens only when someone asks. */
  private followWrites(): void {
    const follower = new WriteFollower(this.workspace);
    afterRenderEffect(() => {
      const path = this.tracker.activePath();
      untracked(() => follower.follow(this.isSheet() ? undefined : path));
    });
  }

  /** Otherwise a file of the same name in another thread would open the pane again. */
  private closeWhenFileGoes(): void {
    let wasOpen = false;
    effect(() => {
      const isOpen = this.workspace.openPath() !== null;
      if (wasOpen && !isOpen) this.workspace.close();
      wasOpen = isOpen;
    });
  }

  private takeFocus(): void {
    const focused = this.document.activeElement;
    if (focused !== this.document.body && !this.host.contains(focused)) this.opener = focused;
    this.host.focus({ preventScroll: true });
  }

  /** The styles decide, since the limit is a width of the chat. */
  private isSheet(): boolean {
    return getComputedStyle(this.host).getPropertyValue('--_is-sheet') === '1';
  }
}
