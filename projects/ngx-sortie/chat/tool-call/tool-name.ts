import { ChangeDetectionStrategy, Component, computed, inject, input } from '@angular/core';
import type { ToolCall } from 'ngx-sortie';
import { CHAT_STRINGS } from '../strings/strings';
import { ViewScope } from '../views/view-scope';
import { actionOf, ACTIONS } from './deep-agent-tools';
import type { ToolIcon, ToolLabel } from './tool-label';

const PATHS: Record<Extract<ToolIcon, string>, string> = {
  calendar: 'M4 6h16v14H4zM4 10h16M8 3v4M16 3v4',
  chart: 'M4 4v16h16M9 16v-4M14 16V7M19 16v-6',
  cloud: 'M7 18a4.5 4.5 0 0 1-.5-9A6 6 0 0 1 18 10a4 4 0 0 1-.5 8z',
  database: 'M4 6c0-4 16-4 16 0s-16 4-16 0v12c0 4 16 4 16 0V6M4 12c0 4 16 4 16 0',
  edit: 'M4 20l1-5L16 4l4 4L9 19zM13 7l4 4',
  file: 'M14 3H5v18h14V8zM9 13h6M9 17h6',
  folder: 'M3 5h6l2 3h10v11H3z',
  globe: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18q-7 9 0 18 7-9 0-18M3 12h18',
  list: 'M3 7l2 2 3-4M3 17l2 2 3-4M12 7h9M12 17h9',
  mail: 'M3 5h18v14H3zM3 6l9 7 9-7',
  search: 'M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14M16 16l5 5',
  terminal: 'M4 6l6 6-6 6M13 18h7',
  trash: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
};

/** What a tool is called: the app's label, the library's for a tool that it knows, or its name. */
@Component({
  selector: 'chat-tool-name',
  template: `
    @if (icon(); as path) {
      <svg class="sortie-icon" viewBox="0 0 24 24" aria-hidden="true">
        <path [attr.d]="path" />
      </svg>
    }
    @if (text(); as text) {
      <span class="sortie-truncate">{{ text }}</span>
    } @else {
      <code class="sortie-truncate">{{ call().name }}</code>
    }
  `,
  styles: `
    :host {
      display: flex;
      gap: 6px;
      align-items: center;
      min-width: 0;
    }
    svg {
      width: 14px;
      height: 14px;
    }
    span,
    code {
      color: var(--_text);
    }
    code {
      font: 0.78rem / 1.5 var(--_mono);
    }
  `,
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class ToolName {
  /** The call, or the first of several. */
  readonly call = input.required<ToolCall>();
  /** Whether it heads several calls, which words made from one of them would not describe. */
  readonly isForMany = input(false);

  private readonly strings = inject(CHAT_STRINGS);
  private readonly views = inject(ViewScope, { optional: true });
  private readonly label = computed((): Exclude<ToolLabel, string> | undefined => {
    const label = this.views?.findLabel(this.call().name);
    if (label) return typeof label === 'string' ? { text: label } : label;
    const action = actionOf(this.call());
    return (
      action && {
        text: this.strings.actions[action],
        icon: ACTIONS[action].icon,
      }
    );
  });

  protected readonly text = computed(() => {
    const text = this.label()?.text;
    if (typeof text !== 'function') return text;
    return this.isForMany() ? undefined : text(this.call());
  });
  protected readonly icon = computed(() => {
    const icon = this.label()?.icon;
    return typeof icon === 'string' ? PATHS[icon] : icon?.path;
  });
}
