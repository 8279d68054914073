import { ChangeDetectionStrategy, Component, computed, inject, input } from '@angular/core';
import type { Transcript } from 'ngx-sortie';
import { injectAgentOr } from '../shell/agent-input';
import { CHAT_STRINGS } from '../strings/strings';
import { ChatSurface } from '../theme/surface';
import { TodoList } from './todo-list';
import { readTodos } from './todos';

/** A Deep Agent's todo list, live from its state. Hidden while there is none. */
@Component({
  selector: 'chat-todos',
  imports: [TodoList],
  template: `
    <p class="heading">
      <b>{{ strings.todos }}</b>
      <bdi>{{ strings.todoProgress(done(), todos().length) }}</bdi>
    </p>
    <chat-todo-list [todos]="todos()" />
  `,
  styleUrl: './panel.css',
  hostDirectives: [ChatSurface],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: {
    role: 'group',
    '[attr.aria-label]': 'strings.todos',
    '[hidden]': '!todos().length',
  },
})
export class ChatTodos {
  /** An agent or a subagent. Defaults to `injectAgent()`. */
  readonly transcript = input<Transcript>();

  private readonly source = injectAgentOr(this.transcript);
  private readonly stored = computed(() => this.source().state()['todos']);

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly todos = computed(() => readTodos(this.stored()));
  protected readonly done = computed(
    () => this.todos().filter(({ status }) => status === 'completed').length,
  );
}
