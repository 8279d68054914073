import type { EventSourceMessage } from 'eventsource-parser';
import { toAgentError, TransportError } from 'ngx-sortie';
import { readFailure } from '../wire/errors';
import type { Api } from './api';
import { Cursor } from './cursor';
import { EventRequest } from './event-source';
import { IdCounter } from './id-counter';
import { Backoff } from './rejoin';
import { threadPath } from './threads-client';
import { isActive, type RunEnd, type RunHandle, type RunSink } from './wire';

const GRAPH_MODES = ['messages', 'values', 'updates', 'tasks', 'custom'] as const;

/** Reads one run's stream to its end, through cuts and stalls, and passes on each event once. */
export class RunReader implements RunHandle {
  private readonly cursor = new Cursor();
  private readonly counter = new IdCounter();
  private readonly backoff: Backoff;
  private status: string | undefined;
  private error: string | undefined;
  private hasGaps: boolean;
  /** The id of the event that began the run's latest attempt. */
  private attempt: string | undefined;

  constructor(
    private readonly api: Api,
    private readonly threadId: string,
    readonly runId: string,
    /** The request that started the run. Without it, the run is rejoined. */
    private readonly first?: EventRequest,
  ) {
    this.hasGaps = !first;
    this.backoff = new Backoff(api.config.reconnect);
  }

  async read(sink: RunSink, signal: AbortSignal): Promise<RunEnd> {
    let request = this.first ?? this.join(sink);
    // Python sends no last event, so a finished run is read once more, in case its stream was cut.
    let finalStatus: string | undefined;

    for (; ; request = this.join(sink)) {
      let failure: unknown;
      let hasSkipped = false;
      try {
        await request.read(signal, (message) => {
          hasSkipped = this.counter.skips(message.id);
          return !hasSkipped && this.handle(message, sink);
        });
        if (hasSkipped) continue;
      } catch (error) {
        signal.throwIfAborted();
        if (error instanceof TransportError) throw error;
        failure = error;
        this.hasGaps ||= !request.isIdle || finalStatus !== undefined;
      }

      const status = this.status ?? (failure && !request.isIdle ? undefined : finalStatus);
      if (status) return { status, error: this.error, hasGaps: this.hasGaps };
      try {
        const run = await this.api.runs.get(this.threadId, this.runId, { signal });
        const hasJustEnded = !isActive(run) && !finalStatus;
        if (!isActive(run)) finalStatus = run.status;
        // Silence from a run that is still going is only a slow tool.
        if (hasJustEnded || request.isIdle) continue;
        if (finalStatus && this.backoff.isLastTry) {
          return { status: finalStatus, error: this.error, hasGaps: true };
        }
      } catch (error) {
        failure = error;
      }
      await this.backoff.fail(failure, signal);
    }
  }

  private join(sink: RunSink): EventRequest {
    if (!this.cursor.hasPlace) sink.rewind();
    const path = threadPath(this.threadId, 'runs', this.runId, 'stream');
    const params = { cancel_on_disconnect: '0' };
    const headers = { 'Last-Event-ID': this.cursor.rewind() };
    return new EventRequest(this.api, path, { params, headers });
  }

  /** Says whether there is more to read. */
  private handle(message: EventSourceMessage, sink: RunSink): boolean {
    const [name, ...namespace] = (message.event ?? '').split('|');
    const mode = GRAPH_MODES.find((each) => each === name);
    if (!this.cursor.advance(message)) return name !== 'end';
    this.backoff.reset();
    if (name === 'metadata' && message.id) this.beginAttempt(message.id, sink);
    try {
      if (mode) sink.receive({ mode, namespace, data: JSON.parse(message.data) });
      if (name === 'error') this.error = readFailure(JSON.parse(message.data)).message;
      if (name === 'end') this.status = JSON.parse(message.data || '{}')?.status;
    } catch (error) {
      if (error instanceof TransportError) throw error;
      this.hasGaps = true;
      sink.warn(`Skipped a malformed ${name} event: ${toAgentError(error).message}`);
    }
    return name !== 'end';
  }

  /** When a run's worker dies, another goes on from the last checkpoint, in the same stream. */
  private beginAttempt(id: string, sink: RunSink): void {
    if (this.attempt && this.attempt !== id) {
      this.hasGaps = true;
      sink.restart();
    }
    this.attempt = id;
  }
}
