import type { EventSourceMessage } from 'eventsource-parser';
import { toAgentError, TransportError } from 'ngx-sortie';
import {
  asyncScheduler,
  firstValueFrom,
  fromEvent,
  Subject,
  takeUntil,
  throttleTime,
  timer,
} from 'rxjs';
import type { Sink } from './command';
import type { Decoder } from './decode/decoder';
import type { StoredStream } from './storage/format';
import { StreamLog } from './storage/stream-log';
import type { Endpoint, Frames } from './wire/endpoint';
import { parseEvent } from './wire/parse-event';

/** The waits before each try at rejoining, in milliseconds. A try that brings events starts over. */
const REJOIN_DELAYS = [0, 500, 2000];
const SAVE_INTERVAL = 1000;

/** Reads one run to its end, into a decoder and a stored stream, rejoining where it can. */
export class StreamReader {
  private readonly log: StreamLog;
  private readonly changes = new Subject<void>();

  constructor(
    private readonly endpoint: Endpoint,
    private readonly stream: StoredStream,
    private readonly decoder: Decoder,
    private readonly sink: Sink,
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
    for (let frames = first, tries = 0; ; frames = undefined) {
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
      if (hasAdvanced) tries = 0;
      const delay = REJOIN_DELAYS[tries++];
      if (delay === undefined || !stream.lastEventId || isFinal(failure)) throw failure;
      const aborted = fromEvent(sink.signal, 'abort');
      await firstValueFrom(timer(delay).pipe(takeUntil(aborted)));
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

  private receive({ id, data }: EventSourceMessage): void {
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

/** Whether trying again at once cannot help. */
function isFinal(failure: unknown): boolean {
  if (!(failure instanceof TransportError)) return failure !== undefined;
  return failure.code !== 'network' && (failure.status ?? 0) < 500;
}
