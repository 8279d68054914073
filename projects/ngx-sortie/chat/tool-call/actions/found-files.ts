import { ChangeDetectionStrategy, Component, computed, inject, input, signal } from '@angular/core';
import { CHAT_STRINGS } from '../../strings/strings';
import { Workspace } from '../../workspace/workspace';
import { readListing } from './results';

/** The files that a listing or a search found, with their matching lines. */
@Component({
  selector: 'chat-found-files',
  template: `
    <ul dir="ltr">
      @for (row of rows().slice(0, limit()); track $index) {
        @if ('path' in row) {
          <li>
            @if (workspace?.find(row.path)) {
              <button type="button" class="sortie-disclosure" (click)="workspace?.open(row.path)">
                {{ row.path }}
              </button>
            } @else {
              <span>{{ row.path }}</span>
            }
            <small>{{ row.note }}</small>
          </li>
        } @else {
          <li class="match">
            <small>{{ row.line }}</small><span>{{ row.text }}</span>
          </li>
        }
      }
    </ul>
    @if (rows().length > limit()) {
      <button type="button" class="sortie-disclosure" (click)="limit.set(limit() * 10)">
        {{ strings.showRest(rows().length - limit()) }}
      </button>
    }
    @if (listing().remark; as remark) {
      <p class="sortie-note">{{ remark }}</p>
    }
  `,
  styles: `
    :host {
      display: block;
      font-size: 0.8125rem;
    }
    ul {
      margin: 0;
      padding: 0;
      font: 0.75rem / 1.5rem var(--_mono);
      list-style: none;
    }
    li {
      display: flex;
      gap: 10px;
      align-items: baseline;
      overflow-wrap: anywhere;
      white-space: pre-wrap;
    }
    button {
      min-height: 24px;
      border: 0;
      color: var(--_accent);
    }
    small {
      flex: none;
      min-width: 4ch;
      color: var(--_muted);
      font: inherit;
    }
    .match > small {
      text-align: end;
    }
  `,
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class FoundFiles {
  /** The tool's answer. */
  readonly result = input.required<string>();

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly workspace = inject(Workspace, { optional: true });
  protected readonly limit = signal(30);
  protected readonly listing = computed(() => readListing(this.result()));
  protected readonly rows = computed(() =>
    this.listing().files.flatMap((file) => [file, ...file.matches]),
  );
}
