import { randomUUID } from 'node:crypto';
import { agUiEvents } from './ag-ui-run.js';
import { GraphRun, stored } from './graph-run.js';
import { now, Playback } from './playback.js';
import type { Script, StoredMessage, TimedEvent } from './script.js';

export interface RunRequest {
  input: { messages: Partial<StoredMessage>[] };
  stream_mode: string | string[];
  stream_subgraphs?: boolean;
  metadata?: object;
}

/** A scripted thread, which takes one run. */
export class Thread {
  readonly id = randomUUID();
  readonly runId = randomUUID();
  /** How much the server has sent about it. */
  bytes = 0;
  request: RunRequest | undefined;
  playback: Playback | undefined;

  private readonly dates = { created_at: new Date(), updated_at: new Date() };
  private finalMessages: readonly StoredMessage[] = [];

  constructor(readonly script: Script) {}

  get hasEnded(): boolean {
    return now() >= (this.playback?.endsAt ?? Infinity);
  }

  get summary(): object {
    return { thread_id: this.id, metadata: { graph_id: 'cases' }, status: 'idle', ...this.dates };
  }

  get runs(): object[] {
    if (!this.request) return [];
    const { metadata = {}, ...kwargs } = this.request;
    const status = this.hasEnded ? 'success' : 'running';
    return [{ run_id: this.runId, thread_id: this.id, status, metadata, kwargs, ...this.dates }];
  }

  get state(): object {
    const id = this.hasEnded ? this.runId : this.id;
    return {
      values: { messages: this.hasEnded ? this.finalMessages : this.script.history, files: {} },
      next: [],
      tasks: [],
      metadata: { source: 'loop' },
      created_at: this.dates.created_at,
      checkpoint: { thread_id: this.id, checkpoint_ns: '', checkpoint_id: id },
      parent_checkpoint: null,
    };
  }

  start(request: RunRequest): void {
    const ids = { thread_id: this.id, run_id: this.runId };
    const input = request.input.messages.map((message) => stored('human', '', message));
    const events: TimedEvent[] = [{ at: 0, name: 'metadata', data: { ...ids, attempt: 1 } }];
    const run = new GraphRun(events, ids, [...this.script.history, ...input]).play(
      this.script.replies,
    );
    events.push({ at: run.at, name: 'end', data: { run_id: this.runId, status: 'success' } });
    this.request = request;
    this.finalMessages = run.messages;
    this.playback = new Playback(events);
  }

  startAgUi({ threadId, runId }: { threadId: string; runId: string }): void {
    this.playback = new Playback(agUiEvents(this.script.replies, { threadId, runId }));
  }
}
