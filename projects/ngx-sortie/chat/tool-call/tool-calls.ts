import {
  ChangeDetectionStrategy,
  Component,
  computed,
  forwardRef,
  inject,
  input,
  signal,
} from '@angular/core';
import type { ToolCall, WorkStatus } from 'ngx-sortie';
import { InterruptOutlet } from '../interrupt/interrupt-outlet';
import { Progress } from '../parts/progress';
import { CHAT_STRINGS } from '../strings/strings';
import { Fold, FoldChoices } from '../theme/fold';
import { ChatIcon } from '../theme/icon';
import { StatusMark } from '../theme/status-mark';
import { ViewOutlet } from '../views/view-outlet';
import { ViewScope } from '../views/view-scope';
import { statusOf } from './outcome';
import { ChatToolCall } from './tool-call';
import { ToolName } from './tool-name';

/** How many calls an open strip draws at a time. */
const PAGE = 100;
const choices = new FoldChoices();
const BY_URGENCY: readonly WorkStatus[] = [
  'suspended',
  'running',
  'pending',
  'error',
  'unknown',
  'stopped',
];

/** Adjacent calls to one tool. More than one fold into a strip. */
@Component({
  selector: 'chat-tool-calls',
  imports: [
    ChatIcon,
    forwardRef(() => ChatToolCall),
    InterruptOutlet,
    Progress,
    StatusMark,
    ToolName,
    ViewOutlet,
  ],
  template: `
    @let isStrip = calls().length > 1;
    @if (isStrip) {
      <button
        type="button"
        class="sortie-disclosure line"
        [attr.aria-expanded]="fold.isOpen()"
        (click)="fold.toggle()"
      >
        <chat-status-mark [status]="status()" />
        <chat-tool-name [call]="calls()[0]!" [isForMany]="true" />
        <span class="count">{{ strings.calls(calls().length) }}</span>
        <span class="sortie-hidden">{{ strings[status()] }}</span>
        <svg chatIcon="down" />
      </button>
    }
    @if (!isStrip || fold.isOpen()) {
      <div [class.strip]="isStrip">
        @if (calls().length - drawn().length; as left) {
          <button type="button" class="sortie-disclosure line" (click)="limit.set(limit() + page)">
            {{ strings.showRest(left) }}
          </button>
        }
        @for (call of drawn(); track call) {
          @let interrupt = call.interrupt();
          <chat-tool-call *chatView="call" [call]="call">
            @if (interrupt) {
              <chat-interrupt-outlet [interrupt]="interrupt" />
            }
          </chat-tool-call>
          @if (interrupt && views?.find('call', call.name) !== undefined) {
            <chat-interrupt-outlet [interrupt]="interrupt" />
          }
        }
      </div>
    } @else {
      <chat-progress [value]="progress()" />
    }
  `,
  styleUrl: './tool-line.css',
  styles: `
    chat-interrupt-outlet {
      margin-block: 4px 2px;
    }
    .count {
      flex: none;
    }
    .strip {
      margin-inline-start: 8px;
      padding-inline-start: 14px;
      border-inline-start: 1px solid var(--_border);
    }
  `,
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { '[attr.data-count]': 'calls().length' },
})
export class ToolCalls {
  readonly calls = input.required<readonly ToolCall[]>();

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly views = inject(ViewScope, { optional: true });
  protected readonly page = PAGE;
  protected readonly limit = signal(PAGE);
  /** The latest calls, and any that waits for a person. */
  protected readonly drawn = computed(() =>
    this.calls().filter(
      (call, index, all) => all.length - index <= this.limit() || call.interrupt(),
    ),
  );
  protected readonly status = computed(() => {
    const statuses = new Set(this.calls().map(statusOf));
    return BY_URGENCY.find((status) => statuses.has(status)) ?? 'complete';
  });
  /** What a folded strip shows of its calls' progress. */
  protected readonly progress = computed(() =>
    this.calls()
      .findLast((call) => call.status() === 'running' && call.progress())
      ?.progress(),
  );
  protected readonly fold: Fold = new Fold(
    choices,
    () => this.calls()[0] ?? this,
    () => this.calls().some((call) => statusOf(call) === 'error' || call.decision()),
    () => this.calls().flatMap((call) => call.interrupt() ?? []),
  );
}
