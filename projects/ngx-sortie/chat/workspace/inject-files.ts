import {
  computed,
  effect,
  inject,
  PendingTasks,
  signal,
  untracked,
  type Signal,
} from '@angular/core';
import type { Transcript } from 'ngx-sortie';
import { injectAgentOr } from '../shell/agent-input';
import type { AgentFile } from './files/agent-file';
import type { FileTracker } from './files/file-tracker';
import { onceItHasFiles } from './has-files';

/**
 * The files of an agent or a subagent, by path, live while they are written. The code that reads
 * them is fetched when the first one appears.
 *
 * @param transcript Defaults to `injectAgent()`.
 */
export function injectFiles(
  transcript: Signal<Transcript | undefined> = signal(undefined),
): Signal<readonly AgentFile[]> {
  const source = injectAgentOr(transcript);
  const isNeeded = onceItHasFiles(source);
  const tasks = inject(PendingTasks);
  const tracker = signal<FileTracker | undefined>(undefined);
  const load = async (): Promise<void> => {
    const { FileTracker } = await import('./files/file-tracker');
    tracker.set(new FileTracker(source));
  };
  effect(() => {
    if (isNeeded()) untracked(() => tasks.run(load));
  });
  return computed(() => tracker()?.files() ?? []);
}
