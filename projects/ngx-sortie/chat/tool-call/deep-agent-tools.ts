import type { ToolCall } from 'ngx-sortie';
import { isRecord } from '../value/present';
import type { ToolIcon } from './tool-label';

interface ActionShape {
  readonly icon: ToolIcon;
  /** The arguments that every such call has. The first says what it acts on. */
  readonly needs: readonly string[];
}

/** Deep Agents' own tools, which have the same names and arguments in both languages. */
export const ACTIONS = {
  ls: { icon: 'folder', needs: [] },
  read_file: { icon: 'file', needs: ['file_path'] },
  write_file: { icon: 'file', needs: ['file_path', 'content'] },
  edit_file: { icon: 'edit', needs: ['file_path', 'old_string', 'new_string'] },
  delete: { icon: 'trash', needs: ['file_path'] },
  glob: { icon: 'search', needs: ['pattern'] },
  grep: { icon: 'search', needs: ['pattern'] },
  execute: { icon: 'terminal', needs: ['command'] },
  write_todos: { icon: 'list', needs: ['todos'] },
} as const satisfies Record<string, ActionShape>;

/** The name of one of Deep Agents' own tools. */
export type Action = keyof typeof ACTIONS;

/** Which of Deep Agents' tools a call is to. An app's tool of the same name has other arguments. */
export function actionOf(call: ToolCall): Action | undefined {
  if (!Object.hasOwn(ACTIONS, call.name) || call.work().length > 0) return undefined;
  const action = call.name as Action;
  if (call.status() === 'pending') return action;
  const args = argumentsOf(call);
  const fits = (key: string): boolean =>
    key === 'todos' ? Array.isArray(args[key]) : typeof args[key] === 'string';
  return ACTIONS[action].needs.every(fits) ? action : undefined;
}

/** A call's arguments by name, as far as they are written. */
export function argumentsOf(call: ToolCall): Readonly<Record<string, unknown>> {
  const args = call.rawArgs();
  return isRecord(args) ? args : {};
}

/** One argument, if it is text. */
export function textArgument(call: ToolCall, name: string): string | undefined {
  const value = argumentsOf(call)[name];
  return typeof value === 'string' ? value : undefined;
}

/** The file, pattern, command or folder that an action is about. */
export function subjectOf(call: ToolCall): string | undefined {
  return ['file_path', 'pattern', 'command', 'path']
    .map((name) => textArgument(call, name))
    .find(Boolean);
}
