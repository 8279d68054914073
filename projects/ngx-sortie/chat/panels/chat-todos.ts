import { ChangeDetectionStrategy, Component, computed, inject, input } from '@angular/core';
import type { Transcript } from 'ngx-sortie';
import { injectAgentOr } from '../shell/agent-input';
import { CHAT_STRINGS } from '../strings/strings';
import { ChatIcon } from '../theme/icon';
import { ChatSurface } from '../theme/surface';
import { readTodos } from './todos';

/** A Deep Agent's todo list, live from its state. Hidden while there is none. */
@Component({
  selector: 'chat-todos',
  imports: [ChatIcon],
  template: `
    <p class="heading">
      <b>{{ strings.todos }}</b>
      <bdi>{{ strings.todoProgress(done(), todos().length) }}</bdi>
    </p>
    <ol>
      @for (todo of todos(); track $index) {
        <li [attr.data-status]="todo.status">
          <span class="mark" role="img" [attr.aria-label]="labels[todo.status]">
            @if (todo.status === 'completed') {
              <svg chatIcon="check" />
            }
          </span>
          <bdi>{{ todo.content }}</bdi>
        </li>
      }
    </ol>
  `,
  styleUrls: ['./panel.css', './chat-todos.css'],
  hostDirectives: [ChatSurface],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { role: 'group', '[attr.aria-label]': 'strings.todos', '[hidden]': '!todos().length' },
})
export class ChatTodos {
  /** An agent or a subagent. Defaults to `injectAgent()`. */
  readonly transcript = input<Transcript>();

  private readonly source = injectAgentOr(this.transcript);
  private readonly stored = computed(() => this.source().state()['todos']);

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly labels = {
    pending: this.strings.todoPending,
    in_progress: this.strings.todoInProgress,
    completed: this.strings.todoCompleted,
  };
  protected readonly todos = computed(() => readTodos(this.stored()));
  protected readonly done = computed(
    () => this.todos().filter(({ status }) => status === 'completed').length,
  );
}
