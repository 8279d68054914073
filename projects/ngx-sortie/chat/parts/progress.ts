import { ChangeDetectionStrategy, Component, input, linkedSignal } from '@angular/core';
import { isRecord } from '../value/present';

const LONGEST_LINE = 300;

/** The words in a report of progress: the report itself, or one of three common fields. */
export function progressText(value: unknown): string | undefined {
  const candidates = isRecord(value)
    ? [value['progress'], value['status'], value['message']]
    : [value];
  const words = candidates.find((each) => typeof each === 'string' && each.trim());
  const number = isRecord(value) ? candidates.find(Number.isFinite) : undefined;
  return (words ?? number)?.toString().slice(0, LONGEST_LINE);
}

/** One live line about how far some work has come. A report with no words leaves it as it is. */
@Component({
  selector: 'chat-progress',
  template: '{{ text() }}',
  styles: `
    :host {
      display: block;
      margin-inline-start: 25px;
      color: var(--_accent);
      font-size: 0.8125rem;
      white-space: nowrap;
      unicode-bidi: plaintext;
    }
    :host([hidden]) {
      display: none;
    }
  `,
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'sortie-truncate', '[hidden]': '!text()' },
})
export class Progress {
  readonly value = input.required<unknown>();

  protected readonly text = linkedSignal<unknown, string | undefined>({
    source: this.value,
    computation: (value, previous) =>
      value === undefined ? undefined : (progressText(value) ?? previous?.value),
  });
}
