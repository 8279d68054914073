import { ChangeDetectionStrategy, Component, computed, inject, input } from '@angular/core';
import type { ToolCall } from 'ngx-sortie';
import { Progress } from '../parts/progress';
import { LazyOutlet, LazyView } from '../shell/lazy-view';
import { CHAT_STRINGS } from '../strings/strings';
import { SUBAGENT_BODY } from '../subagent/subagent';
import { Fold, FoldChoices } from '../theme/fold';
import { ChatIcon } from '../theme/icon';
import { IconButton } from '../theme/icon-button';
import { StatusMark } from '../theme/status-mark';
import { isBlank, isSourceList, summarize } from '../value/present';
import { ChatValue } from '../value/value';
import { Workspace } from '../workspace/workspace';
import { actionOf, subjectOf, textArgument } from './deep-agent-tools';
import { exitCodeOf, statusOf, wasSkipped } from './outcome';
import { ToolName } from './tool-name';

const ACTION_VIEW = new LazyView(async () => (await import('./actions/action-view')).ActionView);
const choices = new FoldChoices();

/** What `<chat-tool-call>` draws. */
@Component({
  selector: 'chat-tool-call-body',
  imports: [ChatIcon, ChatValue, IconButton, LazyOutlet, Progress, StatusMark, ToolName],
  templateUrl: './tool-call-body.html',
  styleUrls: ['./tool-line.css', './tool-call-body.css'],
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class ToolCallBody {
  /** The call to show. */
  readonly call = input.required<ToolCall>();

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly workspace = inject(Workspace, { optional: true });
  protected readonly isBlank = isBlank;
  protected readonly actionView = ACTION_VIEW;
  protected readonly workView = SUBAGENT_BODY;
  protected readonly action = computed(() => actionOf(this.call()));
  protected readonly status = computed(() => statusOf(this.call()));
  protected readonly exitCode = computed(() => exitCodeOf(this.call()));
  protected readonly isSkipped = computed(() => wasSkipped(this.call()));
  protected readonly hasFailed = computed(() => this.status() === 'error');
  protected readonly fold = new Fold(
    choices,
    this.call,
    () =>
      this.action() === 'execute'
        ? this.hasFailed()
        : this.action() === 'edit_file' && this.status() === 'complete',
    () =>
      this.call()
        .work()
        .flatMap((each) => each.interrupts()),
  );
  /** Arguments that are still being written are not read, and so not parsed. */
  protected readonly summary = computed(() => {
    const call = this.call();
    if (call.status() === 'pending') return '';
    return summarize(this.action() ? subjectOf(call) : call.rawArgs());
  });
  /** The file in the workspace that the call is about. */
  protected readonly file = computed(
    () => this.action() && this.workspace?.find(textArgument(this.call(), 'file_path') ?? '')?.path,
  );
  /** What a person decided, in words. */
  protected readonly decision = computed(() => {
    const { edited: edit, rejected: reject, notRun: respond } = this.strings;
    const decision = this.call().decision();
    return decision && { edit, reject, respond }[decision];
  });
  protected readonly resultLabel = computed(() => {
    const call = this.call();
    if (call.decision() === 'respond') return this.strings.response;
    if (call.decision() === 'reject') return this.strings.rejected;
    return this.status() === 'complete' ? this.strings.result : this.strings[this.status()];
  });
  protected readonly sourceCount = computed(() => {
    const result = this.call().rawResult();
    return isSourceList(result) ? result.length : 0;
  });
}
