import { ChangeDetectionStrategy, Component, computed, input, signal } from '@angular/core';
import type { AgentEvent, Subagent } from 'ngx-sortie';
import { formatCount, formatValue } from '../format';
import type { RecordedEvent } from '../recording/recording';

const PAGE = 100;
const SUMMARY_LENGTH = 200;

function ownerOf(event: AgentEvent): string | undefined {
  if (event.type === 'subagent') return event.id;
  return 'subagentId' in event ? event.subagentId : undefined;
}

/** Ids would fill a row, and show when it is opened. */
function withoutAddresses(key: string, value: unknown): unknown {
  return /^(type|id|origin)$|Id$/.test(key) ? undefined : value;
}

/** The event log, newest first, of the whole thread or of one subagent. */
@Component({
  selector: 'sortie-event-list',
  templateUrl: './event-list.html',
  styleUrls: ['../shared.css', './event-list.css'],
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class EventList {
  readonly events = input.required<readonly RecordedEvent[]>();
  readonly subagents = input.required<ReadonlyMap<string, Subagent>>();
  readonly of = input.required<Subagent | null>();

  private readonly limit = signal(PAGE);

  protected readonly showsDeltas = signal(false);
  protected readonly opened = signal<RecordedEvent | null>(null);
  protected readonly matching = computed(() => {
    const id = this.of()?.id;
    const showsDeltas = this.showsDeltas();
    return this.events().filter(
      ({ event }) => (!id || ownerOf(event) === id) && (showsDeltas || !('delta' in event)),
    );
  });
  protected readonly rows = computed(() => this.matching().slice(-this.limit()).reverse());
  protected readonly start = computed(() => this.events()[0]?.at ?? 0);
  protected readonly formatCount = formatCount;
  protected readonly formatValue = formatValue;

  private readonly summaries = new WeakMap<AgentEvent, string>();

  protected nameOf(event: AgentEvent): string {
    const id = ownerOf(event);
    return id === undefined ? 'root' : (this.subagents().get(id)?.name ?? id);
  }

  /** Kept, because a snapshot can be large and the list is drawn on every update. */
  protected summarize(event: AgentEvent): string {
    const summary =
      this.summaries.get(event) ??
      JSON.stringify('delta' in event ? event.delta : event, withoutAddresses).slice(
        0,
        SUMMARY_LENGTH,
      );
    this.summaries.set(event, summary);
    return summary;
  }

  protected showEarlier(): void {
    this.limit.update((limit) => limit + PAGE);
  }
}
