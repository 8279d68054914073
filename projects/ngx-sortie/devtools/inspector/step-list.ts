import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';
import type { Agent, Subagent, Transcript, Usage } from 'ngx-sortie';
import { formatCount, formatValue } from '../format';
import { Pager } from '../pager';
import { Pages } from '../pages';
import { toSteps } from './steps';

/** The steps of a subagent or of the root: the model's work, beside what the user sees. */
@Component({
  selector: 'sortie-step-list',
  imports: [Pager, Pages],
  templateUrl: './step-list.html',
  styleUrls: ['../shared.css', './step-list.css'],
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class StepList {
  readonly agent = input.required<Agent>();
  readonly subagent = input.required<Subagent | null>();

  protected readonly transcript = computed<Transcript>(() => this.subagent() ?? this.agent());
  protected readonly steps = computed(() => toSteps(this.transcript()));
  protected readonly formatValue = formatValue;

  protected formatUsage({ inputTokens, outputTokens }: Usage): string {
    return `${formatCount(inputTokens)} tokens in, ${formatCount(outputTokens)} out`;
  }
}
