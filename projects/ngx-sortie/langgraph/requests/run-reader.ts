import { toAgentError, TransportError } from 'ngx-sortie';
import {
  Backoff,
  SilenceError,
  sleep,
  type EventStream,
  type ServerSentEvent,
  type StreamPriority,
} from 'ngx-sortie/http';
import { readFailure } from '../wire/errors';
import type { GraphEvent } from '../wire/graph-events';
import { isActive } from '../wire/runs';
import type { Api } from './api';
import { Cursor } from './cursor';
import { IdCounter } from './id-counter';
import type { Runs } from './runs';

const GRAPH_MODES = ['messages', 'updates', 'custom', 'lifecycle', 'values'] as const;
/** How long to wait between two looks at a run that there is no room to stream, in milliseconds. */
const POLL_INTERVAL = 2000;
/** How long the server may take to say whether a run is still going, in milliseconds. */
const SILENT_LINE_TIMEOUT = 5000;

/** What a run is read into. */
export interface RunSink {
  /** `size` is the length of the event's text. */
  receive(event: GraphEvent, size: number): void;
  /** The events are about to come again from the first. */
  rewind(): void;
  /** The server runs the unfinished steps again, so what they had streamed is void. */
  restart(): void;
  /** There is no room for the run's stream, so this is the time to look at its state. */
  poll(): Promise<void>;
  connection(status: 'reconnecting' | 'online'): void;
  warn(message: string): void;
}

/** How a run ended. */
export interface RunEnd {
  readonly status: string;
  readonly error?: string;
  /** Whether events may have been missed. */
  readonly hasGaps: boolean;
}

/** How one try at reading a stream ended. */
type Ending =
  | { readonly how: 'closed' | 'silent' | 'skipped' | 'polled' }
  | { readonly how: 'broke'; readonly error: unknown };

/** Reads one run's stream to its end, through cuts and stalls, and passes on each event once. */
export class RunReader {
  private readonly cursor = new Cursor();
  private readonly counter = new IdCounter();
  private readonly backoff: Backoff;
  /** The status in the stream's last event. Only the JS server sends one. */
  private status: string | undefined;
  private error: string | undefined;
  private hasGaps: boolean;
  private isReconnecting = false;
  /** The id of the event that began the run's latest attempt. */
  private attempt: string | undefined;

  constructor(
    private readonly api: Api,
    private readonly runs: Runs,
    readonly runId: string,
    private readonly priority: StreamPriority,
    /** The stream that started the run. Without it, the run is joined. */
    private first?: EventStream,
  ) {
    this.hasGaps = !first;
    this.backoff = new Backoff(api.options.reconnect);
  }

  /** Aborting leaves the run going. */
  async read(sink: RunSink, signal: AbortSignal): Promise<RunEnd> {
    // A stream that closes may have been cut, so a run that has ended is read once more.
    let finalStatus: string | undefined;
    for (;;) {
      const ending = await this.readOnce(sink, signal);
      if (ending.how === 'skipped') continue;
      // A run that has ended has no reason to fall silent, so the line did.
      this.hasGaps ||= finalStatus !== undefined && ending.how === 'silent';
      const status = this.status ?? (ending.how === 'broke' ? undefined : finalStatus);
      if (status) return this.endWith(status);

      let failure = ending.how === 'broke' ? ending.error : closedEarly();
      try {
        const hadEnded = finalStatus !== undefined;
        finalStatus ??= await this.finalStatusAfter(ending, signal);
        this.setReconnecting(sink, ending.how === 'broke');
        if (finalStatus && hadEnded && this.backoff.isLastTry) return this.endWith(finalStatus);
        // Silence from a run that is still going is only a slow tool.
        const isWell = finalStatus ? !hadEnded : ending.how === 'silent' || ending.how === 'polled';
        if (isWell) continue;
      } catch (error) {
        failure = error;
      }
      this.setReconnecting(sink, true);
      await this.backoff.wait(failure, signal);
    }
  }

  private endWith(status: string): RunEnd {
    return { status, error: this.error, hasGaps: this.hasGaps };
  }

  private async finalStatusAfter(
    { how }: Ending,
    signal: AbortSignal,
  ): Promise<string | undefined> {
    // The thread is the cheapest to ask, but it stays busy for a moment after its run.
    if (how !== 'closed' && (await this.isBusy(signal))) return undefined;
    const status = await this.runs.statusOf(this.runId, signal);
    return isActive({ status }) ? undefined : status;
  }

  /** This small question is the test of a line that has fallen silent, so it gets little time. */
  private async isBusy(signal: AbortSignal): Promise<boolean> {
    const timeout = AbortSignal.timeout(SILENT_LINE_TIMEOUT);
    try {
      return await this.runs.isBusy(AbortSignal.any([signal, timeout]));
    } catch (error) {
      throw timeout.aborted ? new SilenceError() : error;
    }
  }

  private async readOnce(sink: RunSink, signal: AbortSignal): Promise<Ending> {
    let stream = this.first;
    this.first = undefined;
    const close = (): void => stream?.close();
    signal.addEventListener('abort', close);
    try {
      if (!stream && !this.api.http.hasRoomForStream(this.api.url, this.priority)) {
        this.hasGaps = true;
        await sleep(POLL_INTERVAL, signal);
        await sink.poll();
        return { how: 'polled' };
      }
      signal.throwIfAborted();
      stream ??= await this.join(sink);
      signal.throwIfAborted();
      this.setReconnecting(sink, false);
      return await this.readStream(stream, sink);
    } catch (error) {
      signal.throwIfAborted();
      const { code } = toAgentError(error);
      if (code !== 'network' && code !== 'http') throw error;
      if (error instanceof SilenceError) return { how: 'silent' };
      this.hasGaps = true;
      return { how: 'broke', error };
    } finally {
      signal.removeEventListener('abort', close);
      close();
    }
  }

  private async readStream(stream: EventStream, sink: RunSink): Promise<Ending> {
    for (let events; (events = await stream.read()).length > 0;) {
      for (const event of events) {
        if (this.counter.skips(event.id)) return { how: 'skipped' };
        if (this.cursor.advance(event)) this.handle(event, sink);
        if (event.event === 'end') return { how: 'closed' };
      }
    }
    if (stream.isInsideEvent) throw closedEarly();
    return { how: 'closed' };
  }

  private join(sink: RunSink): Promise<EventStream> {
    if (!this.cursor.hasPlace) sink.rewind();
    return this.runs.join(this.runId, this.cursor.rewind(), this.backoff.idleTimeout);
  }

  private handle({ id, event = '', data }: ServerSentEvent, sink: RunSink): void {
    const bar = event.indexOf('|');
    const name = bar < 0 ? event : event.slice(0, bar);
    const namespace = bar < 0 ? '' : event.slice(bar + 1);
    const mode = GRAPH_MODES.find((each) => each === name);
    this.backoff.reset();
    if (name === 'metadata' && id) this.beginAttempt(id, sink);
    try {
      if (mode) sink.receive({ mode, namespace, data: JSON.parse(data) }, data.length);
      if (name === 'error') this.error = readFailure(JSON.parse(data)).message;
      if (name === 'end') this.status = JSON.parse(data || '{}')?.status;
    } catch (error) {
      if (error instanceof TransportError) throw error;
      this.hasGaps = true;
      sink.warn(`Skipped a malformed ${name} event: ${toAgentError(error).message}`);
    }
  }

  /** When a run's worker dies, another goes on from the last checkpoint, in the same stream. */
  private beginAttempt(id: string, sink: RunSink): void {
    if (this.attempt && this.attempt !== id) {
      this.hasGaps = true;
      sink.restart();
    }
    this.attempt = id;
  }

  private setReconnecting(sink: RunSink, isReconnecting: boolean): void {
    if (isReconnecting !== this.isReconnecting) {
      sink.connection(isReconnecting ? 'reconnecting' : 'online');
    }
    this.isReconnecting = isReconnecting;
  }
}

function closedEarly(): TransportError {
  return new TransportError('The stream closed before the run ended.', 'network');
}
