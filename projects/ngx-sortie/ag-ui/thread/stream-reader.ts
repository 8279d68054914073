import { TransportError } from 'ngx-sortie';
import { SilenceError, type EventSink, type ServerSentEvent } from 'ngx-sortie/http';
import { asyncScheduler, Subject, throttleTime } from 'rxjs';
import type { Endpoint, Frames } from '../requests/endpoint';
import type { StoredStream } from '../storage/format';
import { StreamLog } from '../storage/stream-log';
import type { Decoder } from '../translate/decoder';
import { ProtocolError } from '../wire/events';
import { parseEvent } from '../wire/parse-event';

const SAVE_INTERVAL = 1000;

/** The error for a run whose end cannot be learned. */
export function unknownOutcome(cause?: unknown): TransportError {
  const message = 'The connection was lost, and the server cannot say how the run ended.';
  return new TransportError(message, 'unknown-outcome', undefined, { cause });
}

/** Reads one run to its end, into a decoder and a stored stream, rejoining where it can. */
export class StreamReader {
  private readonly log: StreamLog;
  private readonly changes = new Subject<void>();
  private isReconnecting = false;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly stream: StoredStream,
    private readonly decoder: Decoder,
    private readonly sink: EventSink,
  ) {
    this.log = new StreamLog(stream, decoder);
  }

  /**
   * Reads these frames, or rejoins if there are none. Throws if the run's end is not reached. It
   * saves only what it has read, so a page that cannot rejoin writes over nothing.
   */
  async read(frames: Frames | undefined, save: () => void): Promise<void> {
    let hasRead = false;
    const saving = this.changes
      .pipe(throttleTime(SAVE_INTERVAL, asyncScheduler, { trailing: true, leading: true }))
      .subscribe(() => {
        hasRead = true;
        save();
      });
    try {
      await this.readToEnd(frames);
      this.stream.ending ??= 'ended';
    } finally {
      saving.unsubscribe();
      if (hasRead || this.stream.ending) save();
    }
  }

  private async readToEnd(first: Frames | undefined): Promise<void> {
    const { stream, sink } = this;
    const backoff = this.endpoint.createBackoff();
    for (let frames = first; ; frames = undefined) {
      const before = stream.lastEventId;
      let failure: unknown;
      try {
        frames ??= await this.rejoin();
        this.setReconnecting(false);
        for await (const frame of frames) this.receive(frame);
      } catch (error) {
        failure = error;
      }
      sink.signal.throwIfAborted();
      if (failure instanceof ProtocolError) return this.fail(failure);
      const { phase } = this.decoder.outcome;
      if (phase === 'over') return;

      const hasAdvanced = stream.lastEventId !== before;
      // A stream that closes cleanly with nothing new has no more to give.
      if (!failure && !hasAdvanced && phase === 'between') return;
      if (frames && (!stream.lastEventId || (!failure && !hasAdvanced))) throw endOf(failure);
      if (hasAdvanced) backoff.reset();
      // Silence on an open stream may be only a slow tool, so it does not count as a failed try.
      if (!failure || (frames && failure instanceof SilenceError)) continue;
      if (failure instanceof TransportError && failure.code === 'network') {
        this.setReconnecting(true);
      }
      await backoff.wait(failure, sink.signal);
    }
  }

  private async rejoin(): Promise<Frames> {
    const frames = await this.endpoint.rejoin(this.stream, this.sink.signal);
    if (!frames) throw unknownOutcome();
    return frames;
  }

  private receive({ id, data }: ServerSentEvent): void {
    const { sink } = this;
    sink.signal.throwIfAborted();
    if (id) this.stream.lastEventId = id;
    if (!data || data === '[DONE]') return;
    const event = parseEvent(data, (message) => sink.emit([{ type: 'warning', message }]));
    if (event) this.log.add(event);
    sink.emit(this.decoder.take());
    this.changes.next();
  }

  /** The failure is stored with the run, so that a reload shows it too. */
  private fail({ message: rule }: ProtocolError): void {
    const message = `The server's reply is not valid AG-UI: ${rule}.`;
    this.log.add({ type: 'RUN_ERROR', message, code: 'protocol' });
  }

  private setReconnecting(isReconnecting: boolean): void {
    if (isReconnecting === this.isReconnecting) return;
    this.isReconnecting = isReconnecting;
    this.sink.emit([{ type: 'connection', status: isReconnecting ? 'reconnecting' : 'online' }]);
  }
}

/** What to throw for a stream that cannot be rejoined. A `network` error would invite more tries. */
function endOf(failure: unknown): unknown {
  const isLost = !failure || (failure instanceof TransportError && failure.code === 'network');
  return isLost ? unknownOutcome(failure) : failure;
}
