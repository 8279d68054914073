import { ChangeDetectionStrategy, Component, computed, inject, input, signal } from '@angular/core';
import { CHAT_STRINGS } from '../../strings/strings';
import { diffLines } from './diff-lines';

/** The lines in which two texts differ. */
@Component({
  selector: 'chat-diff',
  template: `
    @for (line of lines().slice(0, limit()); track $index) {
      <div dir="ltr" [class]="line.kind">
        @if (isNumbered()) {
          <span class="number" aria-hidden="true">{{ line.number }}</span>
        }
        <span class="sign" aria-hidden="true">{{ signs[line.kind] }}</span>
        @if (line.kind === 'added' || line.kind === 'removed') {
          <span class="sortie-hidden">{{
            line.kind === 'added' ? strings.lineAdded : strings.lineRemoved
          }}</span>
        }
        <code>
          @for (piece of line.pieces; track $index) {
            <span [class.changed]="piece.isChanged">{{ piece.text }}</span>
          }
        </code>
      </div>
    } @empty {
      <p class="sortie-note">{{ strings.noChanges }}</p>
    }
    @if (lines().length > limit()) {
      <button type="button" class="sortie-button sortie-quiet" (click)="limit.set(limit() * 10)">
        {{ strings.showRest(lines().length - limit()) }}
      </button>
    }
  `,
  styleUrl: './diff.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { role: 'group', '[attr.aria-label]': 'strings.changes' },
})
export class Diff {
  /** The old text. */
  readonly before = input.required<string>();
  /** The new text. */
  readonly after = input.required<string>();
  /** Whether the texts are whole files, so that their lines have numbers. */
  readonly isNumbered = input(false);

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly signs = { added: '+', removed: '−', same: '', gap: '⋯' };
  protected readonly limit = signal(60);
  protected readonly lines = computed(() => diffLines(this.before(), this.after()));
}
