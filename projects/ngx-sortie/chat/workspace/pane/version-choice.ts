import { computed, linkedSignal, type Signal, type WritableSignal } from '@angular/core';
import type { AgentFile, FileVersion } from '../files/agent-file';
import { kindOf } from '../viewers/kinds';

/** A way to look at a version. */
export type Mode = 'preview' | 'source' | 'changes';

/** Which version of a file the reader looks at, and how. Another file starts at its latest. */
export class VersionChoice {
  private readonly path = computed(() => this.file().path);
  /** Unset at the latest version, so that new ones are followed. */
  private readonly chosenIndex = linkedSignal<string, number | undefined>({
    source: this.path,
    computation: () => undefined,
  });

  /** The mode that the reader asked for. It applies to the versions that have it. */
  readonly chosenMode: WritableSignal<Mode | undefined> = linkedSignal<string, Mode | undefined>({
    source: this.path,
    computation: () => undefined,
  });
  /** How many versions there are. */
  readonly count: Signal<number> = computed(() => this.file().versions.length);
  /** The position of the version that is shown, from 0. */
  readonly index: Signal<number> = computed(() =>
    Math.min(this.chosenIndex() ?? Infinity, this.count() - 1),
  );
  /** The file as it was at that version. */
  readonly shown: Signal<AgentFile> = computed(() => {
    const file = this.file();
    if (this.index() === this.count() - 1) return file;
    return {
      ...file,
      call: undefined,
      subagent: undefined,
      status: 'saved',
      ...file.versions[this.index()],
    };
  });
  /** The version before it. */
  readonly previous: Signal<FileVersion | undefined> = computed(
    () => this.file().versions[this.index() - 1],
  );
  /** The ways in which it can be shown. A text that still grows is not compared. */
  readonly modes: Signal<readonly Mode[]> = computed(() => {
    const shown = this.shown();
    if (shown.encoding === 'base64') return ['preview'];
    const modes: Mode[] = kindOf(shown) === 'code' ? ['source'] : ['preview', 'source'];
    const canCompare = this.previous()?.encoding === 'utf-8' && shown.status !== 'writing';
    return canCompare ? [...modes, 'changes'] : modes;
  });
  /** The way in which it is shown. */
  readonly mode: Signal<Mode> = computed(
    () => this.modes().find((mode) => mode === this.chosenMode()) ?? this.modes()[0] ?? 'source',
  );

  constructor(private readonly file: Signal<AgentFile>) {}

  /** Goes to an earlier or a later version. */
  step(by: 1 | -1): void {
    const index = Math.max(0, this.index() + by);
    this.chosenIndex.set(index >= this.count() - 1 ? undefined : index);
  }
}
