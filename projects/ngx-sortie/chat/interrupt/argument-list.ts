import { ChangeDetectionStrategy, Component, computed, inject, input } from '@angular/core';
import { CHAT_STRINGS } from '../strings/strings';
import { isRecord } from '../value/present';

/** Every argument of a call, whole and as it is, because a person is about to decide on it. */
@Component({
  selector: 'chat-argument-list',
  template: `
    <dl>
      @for (row of rows(); track row.name) {
        <dt>{{ row.name }}</dt>
        <dd [class.json]="row.isJson" [attr.tabindex]="row.isLong ? 0 : null">{{ row.text }}</dd>
      }
    </dl>
  `,
  styles: `
    dl {
      display: grid;
      grid-template-columns: fit-content(45%) minmax(0, 1fr);
      gap: 2px 14px;
      margin: 0;
      font-size: 0.8125rem;
      overflow-wrap: anywhere;
    }
    dt {
      color: var(--_muted);
      font-weight: inherit;
    }
    dd {
      margin: 0;
      white-space: pre-wrap;
    }
    [tabindex] {
      max-height: 16rem;
      overflow-y: auto;
    }
    .json {
      direction: ltr;
      font: 0.75rem / 1.6 var(--_mono);
    }
  `,
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class ArgumentList {
  readonly args = input.required<unknown>();

  private readonly strings = inject(CHAT_STRINGS);

  protected readonly rows = computed(() => {
    const args = this.args();
    return Object.entries(isRecord(args) ? args : { [this.strings.arguments]: args }).map(
      ([name, value]) => {
        const isJson = typeof value === 'object' && value !== null;
        const line = isJson ? JSON.stringify(value) : String(value);
        const text = isJson && line.length > 60 ? JSON.stringify(value, null, 2) : line;
        return { name, text, isJson, isLong: text.length > 1000 };
      },
    );
  });
}
