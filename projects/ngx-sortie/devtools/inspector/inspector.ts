import {
  ChangeDetectionStrategy,
  Component,
  computed,
  DestroyRef,
  DOCUMENT,
  EnvironmentInjector,
  inject,
  input,
  signal,
} from '@angular/core';
import type { Agent } from 'ngx-sortie';
import { givenOrNearest } from '../agent-input';
import { formatCount } from '../format';
import { recordEvents } from '../recording/event-log';
import { descendantsOf } from '../subagents';
import { Waterfall } from '../waterfall/waterfall';
import { AgentTree } from './agent-tree';
import { EventList } from './event-list';
import { Player } from './player';
import { StepList } from './step-list';
import { StreamTable } from './stream-table';

const VIEWS = ['Steps', 'Timeline', 'Streams', 'Events'] as const;

/** Shows what an agent and its subagents did, live or from a saved recording. */
@Component({
  selector: 'sortie-inspector',
  imports: [AgentTree, EventList, StepList, StreamTable, Waterfall],
  templateUrl: './inspector.html',
  styleUrls: ['../theme.css', '../shared.css', './inspector.css'],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { role: 'region', lang: 'en', dir: 'ltr', 'aria-label': 'Run inspector' },
})
export class Inspector {
  /** Defaults to `injectAgent()`. */
  readonly agent = input<Agent>();

  private readonly document = inject(DOCUMENT);
  private readonly live = givenOrNearest(this.agent);

  protected readonly views = VIEWS;
  protected readonly view = signal<(typeof VIEWS)[number]>('Steps');
  protected readonly player = new Player(inject(EnvironmentInjector));
  protected readonly log = computed(() => recordEvents(this.live()));
  protected readonly shown = computed(() => this.player.playback()?.agent ?? this.live());
  protected readonly events = computed(() => this.player.playback()?.played ?? this.log().events());
  protected readonly subagents = computed(
    () => new Map(descendantsOf(this.shown()).map((subagent) => [subagent.id, subagent])),
  );
  /** An id, so that the choice outlasts a move through a recording. */
  protected readonly selectedId = signal<string | null>(null);
  protected readonly selected = computed(
    () => this.subagents().get(this.selectedId() ?? '') ?? null,
  );
  protected readonly formatCount = formatCount;

  constructor() {
    inject(DestroyRef).onDestroy(() => this.player.close());
  }

  protected async open(picker: HTMLInputElement): Promise<void> {
    const file = picker.files?.[0];
    if (file) await this.player.open(file);
    // Otherwise choosing the same file again would not count as a change.
    picker.value = '';
  }

  protected save(): void {
    const json = JSON.stringify(this.log().toRecording());
    const link = this.document.createElement('a');
    link.href = URL.createObjectURL(new Blob([json], { type: 'application/json' }));
    link.download = `recording-${this.live().threadId() ?? 'new'}.json`;
    link.click();
    URL.revokeObjectURL(link.href);
  }
}
