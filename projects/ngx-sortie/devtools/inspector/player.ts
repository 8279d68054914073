import { createEnvironmentInjector, signal, type EnvironmentInjector } from '@angular/core';
import { injectAgent, type Agent } from 'ngx-sortie';
import { assertFileSize, parseRecording } from '../recording/parse-recording';
import { toRecording, type RecordedEvent, type Recording } from '../recording/recording';
import { provideReplay } from '../recording/replay';

/** A recording, played up to some event. */
export interface Playback {
  readonly fileName: string;
  readonly recording: Recording;
  readonly played: readonly RecordedEvent[];
  readonly agent: Agent;
}

/** Opens a recording's file, and shows it as it stood after any of its events. */
export class Player {
  readonly playback = signal<Playback | null>(null);
  /** Why the last file could not be opened. */
  readonly problem = signal('');

  private injector: EnvironmentInjector | undefined;

  constructor(private readonly parent: EnvironmentInjector) {}

  /** A file that cannot be read leaves what is shown as it is. */
  async open(file: File): Promise<void> {
    try {
      assertFileSize(file.size);
      const recording = parseRecording(new Uint8Array(await file.arrayBuffer()));
      this.seek({ fileName: file.name, recording }, recording.events.length);
    } catch (error) {
      this.problem.set(`${file.name}: ${error instanceof Error ? error.message : error}`);
    }
  }

  /** Events cannot be undone, so each position gets a new agent. */
  seek({ fileName, recording }: Pick<Playback, 'fileName' | 'recording'>, count: number): void {
    this.close();
    const played = recording.events.slice(0, count);
    this.injector = createEnvironmentInjector(provideReplay(toRecording(played)), this.parent);
    const agent = injectAgent({ injector: this.injector });
    this.playback.set({ fileName, recording, played, agent });
  }

  close(): void {
    this.injector?.destroy();
    this.injector = undefined;
    this.playback.set(null);
    this.problem.set('');
  }
}
