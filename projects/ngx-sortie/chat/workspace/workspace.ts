import {
  computed,
  inject,
  InjectionToken,
  signal,
  type Provider,
  type Signal,
} from '@angular/core';
import { MARKDOWN_LINK_HANDLER, type MarkdownLinkHandler } from 'ngx-sortie/markdown';
import type { AgentFile } from './files/agent-file';
import { rooted } from './files/rooted';

/** Settings for the workspace. */
export interface WorkspaceOptions {
  /** Whether a file opens by itself as the agent writes it, where there is room. Default `true`. */
  readonly followsWrites?: boolean;
}

/** The settings in force. */
export const WORKSPACE_OPTIONS = new InjectionToken<WorkspaceOptions>('WORKSPACE_OPTIONS', {
  factory: () => ({}),
});

/** Which file the pane shows. Links, tool calls and `<chat-files>` open files through it. */
export class Workspace {
  /** @internal Set by the pane, which is loaded once there is a file. */
  readonly source = signal<Signal<readonly AgentFile[]> | undefined>(undefined);
  /** @internal What is shown. An opening that someone asked for takes the focus. */
  readonly opening = signal<{
    readonly path: string;
    readonly isAsked: boolean;
  } | null>(null);

  /** The files that the pane can show. */
  readonly files: Signal<readonly AgentFile[]> = computed(() => this.source()?.() ?? []);
  /** The path of the open file, or `null`. */
  readonly openPath: Signal<string | null> = computed(
    () => this.find(this.opening()?.path ?? '')?.path ?? null,
  );

  /** The file at a path, with or without its leading slash. */
  find(path: string): AgentFile | undefined {
    const wanted = rooted(path);
    return this.files().find((file) => rooted(file.path) === wanted);
  }

  /** Shows a file, and moves the focus to it. */
  open(path: string): void {
    this.opening.set({ path, isAsked: true });
  }

  /** Closes the open file. */
  close(): void {
    this.opening.set(null);
  }
}

/** Makes links to the agent's files open them. Other links go to the handler further out. */
function createLinkHandler(): MarkdownLinkHandler {
  const workspace = inject(Workspace);
  const outer = inject(MARKDOWN_LINK_HANDLER, {
    skipSelf: true,
    optional: true,
  });
  return {
    paths: computed(
      () => [
        ...new Set([...workspace.files().map((file) => file.path), ...(outer?.paths?.() ?? [])]),
      ],
      {
        equal: (a, b) => a.length === b.length && a.every((path, index) => path === b[index]),
      },
    ),
    claims: (href) => outer?.claims?.(href) ?? false,
    open: (target) => (workspace.find(target) ? workspace : outer)?.open(target),
  };
}

/**
 * Joins a `<chat-workspace>` to the messages and file lists under the same injector. `<chat>` does
 * so by itself, and takes the options from further out.
 */
export function provideWorkspace(options?: WorkspaceOptions): Provider[] {
  return [
    { provide: Workspace, useFactory: () => new Workspace() },
    { provide: MARKDOWN_LINK_HANDLER, useFactory: createLinkHandler },
    options ? { provide: WORKSPACE_OPTIONS, useValue: options } : [],
  ];
}
