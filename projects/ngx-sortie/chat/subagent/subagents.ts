import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';
import type { Transcript } from 'ngx-sortie';
import { injectAgentOr } from '../shell/agent-input';
import { ChatSurface } from '../theme/surface';
import { ViewOutlet } from '../views/view-outlet';
import { VIEW_SCOPE } from '../views/view-scope';
import { ChatSubagent } from './subagent';

/** The live cards of a transcript's dispatches, without its messages. */
@Component({
  selector: 'chat-subagents',
  imports: [ChatSubagent, ViewOutlet],
  template: `
    @for (card of cards(); track card.id) {
      <chat-subagent *chatView="card" [subagent]="card" />
    }
  `,
  providers: [VIEW_SCOPE],
  hostDirectives: [ChatSurface],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'sortie-cards' },
})
export class ChatSubagents {
  /** An agent or a subagent. Defaults to `injectAgent()`. */
  readonly transcript = input<Transcript>();

  private readonly source = injectAgentOr(this.transcript);

  protected readonly cards = computed(() => [...this.source().subagents().values()]);
}
