import { isPlatformBrowser } from '@angular/common';
import {
  ChangeDetectionStrategy,
  ChangeDetectorRef,
  Component,
  computed,
  effect,
  inject,
  input,
  PLATFORM_ID,
  signal,
} from '@angular/core';
import { isUnfinished, type Subagent } from 'ngx-sortie';
import { Progress } from '../parts/progress';
import { injectNearness } from '../scroll/nearness';
import { LazyOutlet, LazyView } from '../shell/lazy-view';
import { CHAT_STRINGS } from '../strings/strings';
import { Fold, FoldChoices } from '../theme/fold';
import { ChatIcon } from '../theme/icon';
import { IconButton } from '../theme/icon-button';
import { StatusMark } from '../theme/status-mark';
import { ChatSurface } from '../theme/surface';
import { summarize } from '../value/present';
import { VIEW_SCOPE } from '../views/view-scope';
import { Clock } from './clock';

/** Which cards the reader has opened or folded. */
export const CARD_FOLDS = new FoldChoices();

/** What an open card shows. */
export const SUBAGENT_BODY = new LazyView(
  async () => (await import('./subagent-body')).SubagentBody,
);

/** The card of one dispatch. Content marked `body` replaces what it shows when open. */
@Component({
  selector: 'chat-subagent',
  imports: [ChatIcon, IconButton, LazyOutlet, Progress, StatusMark],
  templateUrl: './subagent.html',
  styleUrl: './subagent.css',
  providers: [VIEW_SCOPE],
  hostDirectives: [ChatSurface],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: {
    role: 'group',
    '[attr.aria-label]': 'name()',
    '[attr.data-name]': 'subagent().name',
    '[attr.data-id]': 'subagent().id',
    '[attr.data-status]': 'status()',
    '[class.wide]': 'isWide()',
    '[class.folded]': '!fold.isOpen()',
  },
})
export class ChatSubagent {
  /** The dispatch to show. */
  readonly subagent = input.required<Subagent>();

  private readonly clock = inject(Clock);
  private readonly hasBeenNear = signal(false);

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly body = SUBAGENT_BODY;
  protected readonly name = computed(() => this.subagent().name || this.strings.subagent);
  protected readonly status = computed(() => this.subagent().status());
  protected readonly canStop = computed(() => isUnfinished(this.status()));
  protected readonly brief = computed(
    () => this.subagent().description() || summarize(this.subagent().input()),
  );
  protected readonly fold = new Fold(
    CARD_FOLDS,
    this.subagent,
    () => ['running', 'error'].includes(this.status()) || this.wasCutShort(),
    () => this.subagent().interrupts(),
  );
  protected readonly showsBody = computed(
    () => this.fold.isOpen() && (this.hasBeenNear() || this.status() !== 'running'),
  );
  /** Forms, errors and cards inside a card need the whole width. */
  protected readonly isWide = computed(
    () =>
      this.fold.isOpen() &&
      (['suspended', 'error'].includes(this.status()) || this.subagent().subagents().size > 0),
  );
  protected readonly elapsed = computed(() => {
    const start = this.subagent().startedAt();
    const end = this.status() === 'running' ? this.clock.now() : this.subagent().endedAt();
    if (start === undefined || end === undefined) return '';
    return this.strings.elapsed(Math.max(0, Math.floor((end - start) / 1000)));
  });

  constructor() {
    if (isPlatformBrowser(inject(PLATFORM_ID))) this.runWhileNear();
  }

  /** What a stopped subagent had written stays in view. A restored one is not fetched for that. */
  private wasCutShort(): boolean {
    if (this.status() === 'unknown' && this.subagent().error()) return true;
    return ['stopped', 'unknown'].includes(this.status()) && this.subagent().messages().length > 0;
  }

  /** A running card that is off the screen is not filled or updated until it comes near or ends. */
  private runWhileNear(): void {
    const view = inject(ChangeDetectorRef);
    const watch = injectNearness('25%');
    effect((onCleanup) => {
      if (!this.canStop()) return;
      const isRunning = this.status() === 'running';
      if (isRunning) onCleanup(this.clock.use());
      onCleanup(() => view.reattach());
      onCleanup(
        watch((isNear) => {
          if (isNear || !isRunning) view.reattach();
          else view.detach();
          if (isNear) this.hasBeenNear.set(true);
        }),
      );
    });
  }
}
