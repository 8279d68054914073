import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';
import type { WorkStatus } from 'ngx-sortie';
import { ChatIcon } from './icon';

const ICONS = {
  pending: null,
  running: null,
  suspended: 'pause',
  complete: 'check',
  error: 'alert',
  stopped: 'stop',
  unknown: 'question',
} as const;

/** A status as a shape and a colour. Its words go beside it. */
@Component({
  selector: 'chat-status-mark',
  imports: [ChatIcon],
  template: `
    @if (icon(); as icon) {
      <svg [chatIcon]="icon" />
    } @else {
      <i></i>
    }
  `,
  styleUrl: './status-mark.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { '[attr.data-mark]': 'status()' },
})
export class StatusMark {
  readonly status = input.required<WorkStatus>();

  protected readonly icon = computed(() => ICONS[this.status()]);
}
