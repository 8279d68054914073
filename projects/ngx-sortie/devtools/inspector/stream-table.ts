import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';
import type { AttributionMethod, Subagent } from 'ngx-sortie';
import { Pager } from '../pager';
import { Pages } from '../pages';
import type { RecordedEvent } from '../recording/recording';

const METHODS: Readonly<Record<AttributionMethod, string>> = {
  link: 'Exact link from the server',
  description: 'Its first message equals the brief',
  containment: 'Its first message and the brief overlap',
  result: 'Its last text equals the result',
  node: 'A node of the graph',
  tool: "An ordinary tool's, with no card",
  unbound: 'Not matched',
};

/** How each stream was matched to a subagent, and how many of its events are held back. */
@Component({
  selector: 'sortie-stream-table',
  imports: [Pager, Pages],
  template: `
    @if (streams().length > 0) {
      <ng-container #pages="sortiePages" [sortiePages]="streams()" />
      @if (pages.count() > 1) {
        <sortie-pager label="Streams" [pages]="pages" />
      }
      <table>
        <thead>
          <tr>
            <th>Stream</th>
            <th>Subagent</th>
            <th>Matched by</th>
            <th>Buffered</th>
          </tr>
        </thead>
        <tbody>
          @for (row of pages.rows(); track row.stream) {
            @let subagent = subagents().get(row.subagentId ?? '');
            <tr [class.held]="row.buffered > 0">
              <td>
                <code>{{ row.stream }}</code>
              </td>
              <td>
                {{ subagent?.name ?? 'None' }}
                <div class="muted clipped">{{ subagent?.description() }}</div>
              </td>
              <td>{{ methods[row.method] }}</td>
              <td>{{ row.buffered }}</td>
            </tr>
          }
        </tbody>
      </table>
    } @else {
      <p class="muted">No stream has had to be matched to a subagent.</p>
    }
  `,
  styleUrl: '../shared.css',
  styles: `
    table {
      width: 100%;
      border-collapse: collapse;
      table-layout: fixed;
    }
    th,
    td {
      padding: 0.4rem 0.5rem;
      border-bottom: 1px solid var(--_border);
      text-align: start;
      vertical-align: baseline;
    }
    th {
      color: var(--_muted);
      font-weight: 500;
    }
    tr > :last-child {
      width: 5rem;
      text-align: end;
    }
    .held {
      color: var(--_warning);
    }
  `,
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class StreamTable {
  readonly events = input.required<readonly RecordedEvent[]>();
  readonly subagents = input.required<ReadonlyMap<string, Subagent>>();

  protected readonly methods = METHODS;
  protected readonly streams = computed(() => {
    const reports = this.events()
      .map(({ event }) => event)
      .filter((event) => event.type === 'attribution');
    return [...new Map(reports.map((report) => [report.stream, report])).values()];
  });
}
