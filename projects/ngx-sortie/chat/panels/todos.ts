import type { State } from 'ngx-sortie';

/** One entry of a Deep Agent's todo list. */
export interface Todo {
  readonly content: string;
  readonly status: 'pending' | 'in_progress' | 'completed';
}

/** Reads `state.todos`. Entries without text are left out, and an unknown status is pending. */
export function readTodos(todos: State[string]): Todo[] {
  if (!Array.isArray(todos)) return [];
  return todos.flatMap((todo: Partial<Record<keyof Todo, unknown>> | null): Todo[] => {
    const { content, status } = todo ?? {};
    if (typeof content !== 'string') return [];
    return [
      { content, status: status === 'in_progress' || status === 'completed' ? status : 'pending' },
    ];
  });
}
