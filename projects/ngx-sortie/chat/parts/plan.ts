import {
  ChangeDetectionStrategy,
  Component,
  computed,
  forwardRef,
  inject,
  input,
} from '@angular/core';
import type { PlanPart, Subagent } from 'ngx-sortie';
import { CHAT_STRINGS } from '../strings/strings';
import { ChatSubagent } from '../subagent/subagent';
import { ChatIcon } from '../theme/icon';
import { ViewOutlet } from '../views/view-outlet';

/** A router's plan: its steps in order, with a card or a placeholder for each subagent. */
@Component({
  selector: 'chat-plan',
  imports: [ChatIcon, forwardRef(() => ChatSubagent), ViewOutlet],
  template: `
    <ol [attr.aria-label]="strings.plan">
      @for (step of steps(); track $index) {
        <li [attr.data-status]="step.cards.length ? 'started' : 'waiting'">
          <p class="sortie-note">
            <b>{{ strings.planStep($index + 1) }}</b>
            @if (step.names.length > 1) {
              {{ step.order === 'parallel' ? strings.inParallel : strings.inSequence }}
            }
          </p>
          <div class="sortie-cards" [class.sequence]="step.order === 'sequence'">
            @for (card of step.cards; track card) {
              <chat-subagent *chatView="card" [subagent]="card" />
            }
            @for (name of step.waiting; track $index) {
              <p class="sortie-note waiting">
                <svg chatIcon="clock" /><b class="sortie-truncate">{{ name }}</b>
                {{ isLive() ? strings.waiting : strings.notStarted }}
              </p>
            }
          </div>
        </li>
      }
    </ol>
  `,
  styleUrl: './plan.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class Plan {
  readonly plan = input.required<PlanPart>();
  readonly cards = input.required<readonly Subagent[]>();
  /** Whether the run that follows it is still going on. */
  readonly isLive = input(false);

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly steps = computed(() => {
    const { steps } = this.plan();
    return steps.map((step, index) => {
      const cards = this.cards().filter(
        (card) => Math.min(card.step ?? 0, steps.length - 1) === index,
      );
      const waiting = [...step.names];
      for (const { name } of cards) {
        if (waiting.includes(name)) waiting.splice(waiting.indexOf(name), 1);
      }
      return { ...step, cards, waiting };
    });
  });
}
