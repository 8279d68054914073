import { ChangeDetectionStrategy, Component, computed, inject, input } from '@angular/core';
import type { ToolCall } from 'ngx-sortie';
import { CHAT_STRINGS } from '../strings/strings';
import { Fold, FoldChoices } from '../theme/fold';
import { ChatIcon } from '../theme/icon';
import { StatusMark } from '../theme/status-mark';
import { ChatSurface } from '../theme/surface';
import { isBlank, summarize } from '../value/present';
import { ChatValue } from '../value/value';

const choices = new FoldChoices();

/** One tool call: a line that opens to its arguments and result. Its content goes below. */
@Component({
  selector: 'chat-tool-call',
  imports: [ChatIcon, ChatValue, StatusMark],
  templateUrl: './tool-call.html',
  styleUrls: ['./tool-line.css', './tool-call.css'],
  hostDirectives: [ChatSurface],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { '[attr.data-name]': 'call().name', '[attr.data-status]': 'call().status()' },
})
export class ChatToolCall {
  /** The call to show. */
  readonly call = input.required<ToolCall>();

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly isBlank = isBlank;
  protected readonly fold = new Fold(choices, this.call, () => false);
  /** Arguments that are still being written are not read, and so not parsed. */
  protected readonly summary = computed(() =>
    this.call().status() === 'pending' ? '' : summarize(this.call().rawArgs()),
  );
}
