import {
  ChangeDetectionStrategy,
  Component,
  computed,
  forwardRef,
  inject,
  input,
} from '@angular/core';
import { isUnfinished, type Subagent } from 'ngx-sortie';
import { Markdown } from 'ngx-sortie/markdown';
import { ChatMessages } from '../messages/messages';
import { ChatError } from '../shell/error';
import { CHAT_STRINGS } from '../strings/strings';
import { present } from '../value/exact';
import { isBlank, isRecord } from '../value/present';
import { ChatValue } from '../value/value';

/** A brief longer than this may be cut in the card's header, so it is also given in full. */
const SHORT_BRIEF = 100;

/** What an open card shows: its input, its transcript, and how it ended. */
@Component({
  selector: 'chat-subagent-body',
  imports: [ChatError, forwardRef(() => ChatMessages), ChatValue, Markdown],
  templateUrl: './subagent-body.html',
  styleUrl: './subagent-body.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class SubagentBody {
  readonly subagent = input.required<Subagent>();

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly brief = computed(() => {
    const subagent = this.subagent();
    const description = subagent.description();
    const input = subagent.input();
    const isJustBrief = Object.values(isRecord(input) ? input : [input]).includes(description);
    // What was sent has the digits and fields that parsing and a schema may drop.
    if (!isBlank(input) && !isJustBrief) return subagent.rawInput();
    return description.length > SHORT_BRIEF ? description : undefined;
  });
  /** What it returned, unless that is just its last message. */
  protected readonly result = computed(() => {
    const subagent = this.subagent();
    const value = subagent.rawResult();
    if (isUnfinished(subagent.status()) || subagent.error() || isBlank(value)) return undefined;
    const shown = present(value);
    if (shown.type !== 'text') return { value };
    const isRepeat = subagent.messages().at(-1)?.text().trim() === shown.text.trim();
    return isRepeat ? undefined : { text: shown.text };
  });
  /** Why it failed, unless the call that it failed on already says so. */
  protected readonly error = computed(() => {
    const error = this.subagent().error();
    const parts = error && this.subagent().messages().at(-1)?.parts();
    const isShown = parts?.some(
      (part) =>
        part.type === 'tool-call' &&
        part.status() === 'error' &&
        part.rawResult() === error?.message,
    );
    return isShown ? undefined : error;
  });
  protected readonly isSilent = computed(() => {
    const subagent = this.subagent();
    return subagent.status() === 'running' && subagent.messages().length === 0;
  });
}
