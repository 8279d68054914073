import {
  ChangeDetectionStrategy,
  Component,
  computed,
  forwardRef,
  input,
  output,
} from '@angular/core';
import type { Agent, Subagent } from 'ngx-sortie';
import { Pager } from '../pager';
import { Pages } from '../pages';

/** A transcript's row, and those of its descendants. */
@Component({
  selector: 'sortie-agent-tree',
  imports: [forwardRef(() => AgentTree), Pager, Pages],
  template: `
    <button
      type="button"
      [attr.aria-current]="subagent() === selected()"
      (click)="choose.emit(subagent())"
    >
      <strong class="clipped">{{ subagent()?.name ?? 'Root agent' }}</strong>
      <span class="status" [attr.data-status]="node().status()">{{ node().status() }}</span>
      @if (subagent()?.description(); as description) {
        <span class="brief muted">{{ description }}</span>
      }
    </button>
    @if (node().subagents().size > 0) {
      <ng-container #pages="sortiePages" [sortiePages]="children()" />
      @if (pages.count() > 1) {
        <sortie-pager label="Subagents" [pages]="pages" />
      }
      <ul>
        @for (child of pages.rows(); track child.id) {
          <li>
            <sortie-agent-tree
              [node]="child"
              [selected]="selected()"
              (choose)="choose.emit($event)"
            />
          </li>
        }
      </ul>
    }
  `,
  styleUrls: ['../shared.css', './agent-tree.css'],
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class AgentTree {
  readonly node = input.required<Agent | Subagent>();
  /** `null` stands for the root. */
  readonly selected = input.required<Subagent | null>();
  readonly choose = output<Subagent | null>();

  protected readonly children = computed(() => [...this.node().subagents().values()]);
  protected readonly subagent = computed(() => {
    const node = this.node();
    return 'parent' in node ? node : null;
  });
}
