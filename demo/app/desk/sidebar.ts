import { ChangeDetectionStrategy, Component, computed, inject } from '@angular/core';
import { injectAgent } from 'ngx-sortie';
import { CHAT_STRINGS, ChatFiles, ChatTodos, ChatUsage } from 'ngx-sortie/chat';
import { Waterfall } from 'ngx-sortie/devtools';

/** Who was dispatched, and what the desk has made so far. All of it comes from the agent's signals. */
@Component({
  selector: 'desk-sidebar',
  imports: [ChatFiles, ChatTodos, ChatUsage, Waterfall],
  templateUrl: './sidebar.html',
  styleUrl: './sidebar.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class Sidebar {
  private readonly agent = injectAgent();

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly roster = computed(() => [...this.agent.subagents().values()]);
  protected readonly running = computed(
    () => this.roster().filter((subagent) => subagent.status() === 'running').length,
  );
}
