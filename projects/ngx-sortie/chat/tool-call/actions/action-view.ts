import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';
import type { ToolCall } from 'ngx-sortie';
import { TodoList } from '../../panels/todo-list';
import { readTodos } from '../../panels/todos';
import { isBlank } from '../../value/present';
import { ChatValue } from '../../value/value';
import { extensionOf } from '../../workspace/files/paths';
import { Code } from '../../workspace/viewers/code';
import { actionOf, ACTIONS, argumentsOf, textArgument } from '../deep-agent-tools';
import { EXIT_LINE, exitCodeOf, resultTextOf, statusOf } from '../outcome';
import { Diff } from './diff';
import { FoundFiles } from './found-files';
import { readExcerpt } from './results';
import { Terminal } from './terminal';

/** An open call to one of Deep Agents' own tools, as what it did. */
@Component({
  selector: 'chat-action',
  imports: [ChatValue, Code, Diff, FoundFiles, Terminal, TodoList],
  templateUrl: './action-view.html',
  styles: `
    :host {
      display: grid;
      grid-column: 1 / -1;
      grid-template-columns: minmax(0, 1fr);
      gap: 6px;
      margin-block: 2px 8px;
    }
    .box {
      padding: 8px 12px;
      border-radius: var(--_radius);
      background: var(--_surface);
    }
    chat-todo-list.box {
      padding-top: 2px;
    }
    chat-code {
      max-height: 20rem;
      overflow: auto;
      scrollbar-width: thin;
    }
  `,
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class ActionView {
  /** The call to show. */
  readonly call = input.required<ToolCall>();

  protected readonly action = computed(() => actionOf(this.call()));
  protected readonly status = computed(() => statusOf(this.call()));
  protected readonly exitCode = computed(() => exitCodeOf(this.call()));
  protected readonly language = computed(() => extensionOf(this.text('file_path')));
  protected readonly todos = computed(() => readTodos(argumentsOf(this.call())['todos']));
  /** The result of a call that went well, if it is text. */
  protected readonly answer = computed(() =>
    this.status() === 'complete' ? resultTextOf(this.call()) : undefined,
  );
  protected readonly excerpt = computed(() => readExcerpt(this.answer() ?? ''));
  protected readonly output = computed(() =>
    (resultTextOf(this.call()) ?? '').replace(EXIT_LINE, (line: string, code: string) =>
      Number(code) === this.exitCode() ? '' : line,
    ),
  );
  /** The arguments that the line and the view leave out. */
  protected readonly otherArguments = computed(() => {
    const action = this.action();
    const shown: readonly string[] =
      action === 'ls' ? ['path'] : action ? ACTIONS[action].needs : [];
    const others = Object.entries(argumentsOf(this.call())).filter(
      ([name]) => !shown.includes(name),
    );
    return others.length > 0 ? Object.fromEntries(others) : undefined;
  });
  /** A result that the view has no place for, such as an error or an image. */
  protected readonly otherResult = computed(() => {
    const [action, result] = [this.action(), this.call().rawResult()];
    const isShown =
      typeof result === 'string' &&
      (action === 'execute' || (this.status() === 'complete' && action !== 'delete'));
    return isShown || isBlank(result) ? undefined : result;
  });

  protected text(name: string): string {
    return textArgument(this.call(), name) ?? '';
  }
}
