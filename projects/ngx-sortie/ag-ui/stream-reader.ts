import { toAgentError, TransportError } from 'ngx-sortie';
import { SilenceError, type EventSink, type ServerSentEvent } from 'ngx-sortie/http';
import { asyncScheduler, fromEvent, Subject, throttleTime } from 'rxjs';
import type { Decoder } from './decode/decoder';
import type { StoredStream } from './storage/format';
import { StreamLog } from './storage/stream-log';
import type { Endpoint, Frames } from './wire/endpoint';
import { parseEvent } from './wire/parse-event';

const SAVE_INTERVAL = 1000;

/** Reads one run to its end, into a decoder and a stored stream, rejoining where it can. */
export class StreamReader {
  private readonly log: StreamLog;
  private readonly changes = new Subject<void>();

  constructor(
    private readonly endpoint: Endpoint,
    private readonly stream: StoredStream,
    private readonly decoder: Decoder,
    private readonly sink: EventSink,
  ) {
    this.log = new StreamLog(stream);
  }

  /** Reads these frames, or rejoins if there are none. Throws if the run's end is not reached. */
  async read(frames: Frames | undefined, save: () => void): Promise<void> {
    const saving = this.changes
      .pipe(throttleTime(SAVE_INTERVAL, asyncScheduler, { trailing: true, leading: true }))
      .subscribe(save);
    const leaving = fromEvent(this.sink.signal, 'abort').subscribe(() => {
      saving.unsubscribe();
      save();
    });
    try {
      await this.readToEnd(frames);
      this.stream.ending ??= 'ended';
    } finally {
      saving.unsubscribe();
      leaving.unsubscribe();
      if (!this.sink.signal.aborted) save();
    }
  }

  private async readToEnd(first: Frames | undefined): Promise<void> {
    const { stream, sink } = this;
    const { outcome } = this.decoder;
    const backoff = this.endpoint.createBackoff();
    for (let frames = first; ; frames = undefined) {
      const before = stream.lastEventId;
      let failure: unknown;
      try {
        frames ??= await this.rejoin();
        for await (const frame of frames) this.receive(frame);
      } catch (error) {
        failure = error;
      }
      sink.signal.throwIfAborted();
      if (outcome.phase === 'over') return;

      const hasAdvanced = stream.lastEventId !== before;
      // A stream that closes cleanly with nothing new has no more to give.
      if (!failure && !hasAdvanced) {
        if (outcome.phase === 'between') return;
        throw new TransportError('The server closed the stream before the run ended.', 'network');
      }
      if (!stream.lastEventId) throw failure;
      if (hasAdvanced) backoff.reset();
      // Silence may be only a slow tool, so it does not count as a failed try.
      if (failure && !(failure instanceof SilenceError)) await backoff.wait(failure, sink.signal);
    }
  }

  private async rejoin(): Promise<Frames> {
    const frames = await this.endpoint.rejoin(this.stream, this.sink.signal);
    if (frames) return frames;
    throw new TransportError(
      'The run was cut off, and the server cannot replay it.',
      'unavailable',
    );
  }

  private receive({ id, data }: ServerSentEvent): void {
    this.sink.signal.throwIfAborted();
    if (id) this.stream.lastEventId = id;
    if (!data || data === '[DONE]') return;
    try {
      const event = parseEvent(data);
      this.log.stamp(event);
      this.decoder.receive(event);
      this.log.add(event);
    } catch (error) {
      const message = `Skipped an event from the server: ${toAgentError(error).message}.`;
      this.sink.emit([{ type: 'warning', message }]);
    }
    this.sink.emit(this.decoder.take());
    this.changes.next();
  }
}
