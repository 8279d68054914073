import {
  ChangeDetectionStrategy,
  Component,
  computed,
  forwardRef,
  inject,
  input,
} from '@angular/core';
import type { ToolCall } from 'ngx-sortie';
import { Progress } from '../parts/progress';
import { CHAT_STRINGS } from '../strings/strings';
import { SubagentBody } from '../subagent/subagent-body';
import { Fold, FoldChoices } from '../theme/fold';
import { ChatIcon } from '../theme/icon';
import { StatusMark } from '../theme/status-mark';
import { ChatSurface } from '../theme/surface';
import { isBlank, isSourceList, summarize } from '../value/present';
import { ChatValue } from '../value/value';
import { wasSkipped } from './skipped';

const choices = new FoldChoices();

/** One tool call: a line that opens to its arguments and result. Its content goes below. */
@Component({
  selector: 'chat-tool-call',
  imports: [ChatIcon, ChatValue, Progress, StatusMark, forwardRef(() => SubagentBody)],
  templateUrl: './tool-call.html',
  styleUrls: ['./tool-line.css', './tool-call.css'],
  hostDirectives: [ChatSurface],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: {
    '[attr.data-name]': 'call().name',
    '[attr.data-status]': 'call().status()',
    '[attr.data-decision]': 'call().decision()',
  },
})
export class ChatToolCall {
  /** The call to show. */
  readonly call = input.required<ToolCall>();

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly isBlank = isBlank;
  protected readonly fold = new Fold(
    choices,
    this.call,
    () => false,
    () =>
      this.call()
        .work()
        .flatMap((each) => each.interrupts()),
  );
  /** Arguments that are still being written are not read, and so not parsed. */
  protected readonly summary = computed(() =>
    this.call().status() === 'pending' ? '' : summarize(this.call().rawArgs()),
  );
  /** What a person decided, in words. */
  protected readonly decision = computed(() => {
    const { edited: edit, rejected: reject, notRun: respond } = this.strings;
    const decision = this.call().decision();
    return decision && { edit, reject, respond }[decision];
  });
  protected readonly isSkipped = computed(() => wasSkipped(this.call()));
  protected readonly hasFailed = computed(
    () => this.call().status() === 'error' && !this.isSkipped(),
  );
  protected readonly resultLabel = computed(() => {
    const call = this.call();
    if (call.decision() === 'respond') return this.strings.response;
    if (call.decision() === 'reject') return this.strings.rejected;
    return call.status() === 'complete' ? this.strings.result : this.strings[call.status()];
  });
  protected readonly sourceCount = computed(() => {
    const result = this.call().rawResult();
    return isSourceList(result) ? result.length : 0;
  });
}
