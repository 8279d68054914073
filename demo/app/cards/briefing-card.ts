import { ChangeDetectionStrategy, Component, input } from '@angular/core';
import type { Subagent } from 'ngx-sortie';
import { ChatFiles, ChatMessages, ChatSubagent, ChatTodos } from 'ngx-sortie/chat';

/** The usual card with another body: the writer's own todo list and files around its transcript. */
@Component({
  selector: 'desk-briefing-card',
  imports: [ChatFiles, ChatMessages, ChatSubagent, ChatTodos],
  template: `
    <chat-subagent [subagent]="subagent()">
      <div body>
        <chat-todos [transcript]="subagent()" />
        <chat-messages [transcript]="subagent()" />
        <chat-files [transcript]="subagent()" />
        @if (subagent().error(); as error) {
          <p class="sortie-note sortie-danger">{{ error.message }}</p>
        }
      </div>
    </chat-subagent>
  `,
  styles: ':host { min-width: 0 } [body] { display: grid; grid-template-columns: 100%; gap: 12px }',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class BriefingCard {
  readonly subagent = input.required<Subagent>();
}
