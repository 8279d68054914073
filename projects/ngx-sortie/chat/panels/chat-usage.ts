import { ChangeDetectionStrategy, Component, computed, inject, input } from '@angular/core';
import type { Transcript } from 'ngx-sortie';
import { injectAgentOr } from '../shell/agent-input';
import { CHAT_STRINGS } from '../strings/strings';
import { ChatSurface } from '../theme/surface';

/** The tokens that a thread or a subagent has spent. Hidden until the server reports some. */
@Component({
  selector: 'chat-usage',
  template: `
    @if (usage(); as usage) {
      <p class="heading">
        <b>{{ strings.threadUsage }}</b>
      </p>
      <dl>
        @for (kind of kinds; track kind) {
          <dt>{{ strings[kind] }}</dt>
          <dd>{{ strings.tokenCount(usage[kind]) }}</dd>
        }
      </dl>
      @if (source().isUsagePartial()) {
        <p class="sortie-note">{{ strings.partialUsage }}</p>
      }
    }
  `,
  styleUrls: ['./panel.css', './chat-usage.css'],
  hostDirectives: [ChatSurface],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { role: 'group', '[attr.aria-label]': 'strings.threadUsage', '[hidden]': '!usage()' },
})
export class ChatUsage {
  /** An agent or a subagent. Defaults to `injectAgent()`. */
  readonly transcript = input<Transcript>();

  protected readonly source = injectAgentOr(this.transcript);
  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly kinds = ['inputTokens', 'outputTokens', 'totalTokens'] as const;
  protected readonly usage = computed(() => this.source().usage());
}
