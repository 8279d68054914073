import { ChangeDetectionStrategy, Component, computed, inject, input, signal } from '@angular/core';
import { CHAT_STRINGS } from '../../strings/strings';
import { readRows } from './table-rows';

const PAGE = 200;

/** CSV or TSV text as a table. */
@Component({
  selector: 'chat-table',
  template: `
    <table>
      <thead>
        <tr>
          @for (cell of rows()[0]; track $index) {
            @if (cell) {
              <th scope="col" dir="auto" [class.number]="isNumeric()[$index]">
                {{ cell }}
              </th>
            } @else {
              <td></td>
            }
          }
        </tr>
      </thead>
      <tbody>
        @for (row of drawn(); track $index) {
          <tr>
            @for (cell of row; track $index) {
              <td dir="auto" [class.number]="isNumeric()[$index]">
                {{ cell }}
              </td>
            }
          </tr>
        }
      </tbody>
    </table>
    @let left = rows().length - 1 - limit();
    @if (left > 0) {
      <button type="button" class="sortie-button sortie-quiet" (click)="limit.set(limit() * 5)">
        {{ strings.showRest(left) }}
      </button>
    }
  `,
  styles: `
    table {
      min-width: 100%;
      border-collapse: collapse;
      font-size: 0.8125rem;
    }
    th,
    td {
      padding: 6px 12px;
      border-bottom: 1px solid var(--_border);
      text-align: start;
      vertical-align: top;
      white-space: pre-wrap;
    }
    thead {
      background: var(--_surface);
    }
    th {
      font-weight: 600;
    }
    .number {
      font-variant-numeric: tabular-nums;
      text-align: end;
    }
  `,
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class Table {
  /** The file's text. Its first row is the heading. */
  readonly text = input.required<string>();

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly limit = signal(PAGE);
  protected readonly rows = computed(() => readRows(this.text()));
  protected readonly drawn = computed(() => this.rows().slice(1, this.limit() + 1));
  protected readonly isNumeric = computed(() =>
    (this.rows()[0] ?? []).map((_, column) =>
      this.drawn().every((row) => /^[-+$€£]?[\d.,]*%?$/.test(row[column] ?? '')),
    ),
  );
}
