import {
  afterRenderEffect,
  ChangeDetectionStrategy,
  Component,
  computed,
  inject,
  input,
  NgZone,
  signal,
  type InputSignal,
  type Signal,
} from '@angular/core';
import { isUnfinished, type Agent, type Subagent, type WorkStatus } from 'ngx-sortie';
import { givenOrNearest } from '../agent-input';
import { formatDuration } from '../format';
import { Pager } from '../pager';
import { Pages } from '../pages';
import { subagentsToShow, toLanes } from './lanes';

const TICK = 200;

/** The waterfall's words: its name, what it says when empty and in place of a bar, and each status. */
export type WaterfallLabels = Readonly<Record<'name' | 'empty' | 'untimed' | WorkStatus, string>>;

const LABELS: WaterfallLabels = {
  name: 'Subagent timeline',
  empty: 'No subagent has run yet.',
  untimed: 'Times not loaded',
  pending: 'pending',
  running: 'running',
  suspended: 'waiting',
  complete: 'done',
  error: 'failed',
  stopped: 'stopped',
  unknown: 'outcome unknown',
};

/** Who ran when: a live bar for each subagent of the latest turn. */
@Component({
  selector: 'sortie-waterfall',
  imports: [Pager, Pages],
  templateUrl: './waterfall.html',
  styleUrls: ['../theme.css', '../shared.css', './waterfall.css'],
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class Waterfall {
  /** Defaults to `injectAgent()`. */
  readonly agent = input<Agent>();
  /** Shows the turn that dispatched this subagent, in place of the latest. */
  readonly turnOf = input<Subagent | null>(null);
  /** The time at which open bars end, for a replay. Defaults to the clock. */
  readonly now = input<number>();
  /** Words to use in place of the English ones. */
  readonly labels: InputSignal<Partial<WaterfallLabels>> = input<Partial<WaterfallLabels>>({});

  private readonly source = givenOrNearest(this.agent);
  private readonly clock = signal(Date.now());
  private readonly subagents = computed(() => subagentsToShow(this.source(), this.turnOf()));
  private readonly isLive = computed(
    () => this.now() === undefined && this.subagents().some((each) => isUnfinished(each.status())),
  );

  protected readonly words: Signal<WaterfallLabels> = computed(() => ({
    ...LABELS,
    ...this.labels(),
  }));
  protected readonly lanes = computed(() => toLanes(this.subagents(), this.now() ?? this.clock()));
  protected readonly formatDuration = formatDuration;

  constructor() {
    const zone = inject(NgZone);
    afterRenderEffect((onCleanup) => {
      if (!this.isLive()) return;
      const tick = (): void => this.clock.set(Date.now());
      const timer = zone.runOutsideAngular(() => setInterval(tick, TICK));
      onCleanup(() => clearInterval(timer));
    });
  }
}
