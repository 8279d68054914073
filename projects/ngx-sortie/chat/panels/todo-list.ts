import { ChangeDetectionStrategy, Component, inject, input } from '@angular/core';
import { CHAT_STRINGS } from '../strings/strings';
import { ChatIcon } from '../theme/icon';
import type { Todo } from './todos';

/** Todos, each with a mark for its status. */
@Component({
  selector: 'chat-todo-list',
  imports: [ChatIcon],
  template: `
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
  styleUrls: ['./panel.css', './todo-list.css'],
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class TodoList {
  /** The entries, in order. */
  readonly todos = input.required<readonly Todo[]>();

  private readonly strings = inject(CHAT_STRINGS);

  protected readonly labels = {
    pending: this.strings.todoPending,
    in_progress: this.strings.todoInProgress,
    completed: this.strings.todoCompleted,
  };
}
