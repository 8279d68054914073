import { createParser } from 'eventsource-parser';
import { TransportError } from 'ngx-sortie';
import { networkError } from './errors';
import type { Watchdog } from './watchdog';

/** The most characters that one event may have. */
const MAX_EVENT_LENGTH = 256 * 2 ** 20;

/** One server-sent event. */
export interface ServerSentEvent {
  /** Its place in the stream, if the server numbers its events. */
  readonly id?: string;
  /** Its name, if it has one. */
  readonly event?: string;
  /** Its content, as text. */
  readonly data: string;
}

/** An open response of server-sent events. Read it to its end, or close it. */
export class EventStream {
  /** The response's headers. */
  readonly headers: Headers;

  private readonly reader: ReadableStreamDefaultReader<Uint8Array> | undefined;
  private readonly decoder = new TextDecoder();
  private readonly parsed: ServerSentEvent[] = [];
  private readonly parser = createParser({
    maxBufferSize: MAX_EVENT_LENGTH,
    onEvent: (event) => this.parsed.push(event),
    onError: ({ type }) => {
      if (type !== 'max-buffer-size-exceeded') return;
      throw new TransportError('The server sent an event of more than 256 MB.', 'limit');
    },
  });
  /** The last characters that came. They show whether the stream ended between two events. */
  private tail = '\n\n';

  /** @internal */
  constructor(
    response: Response,
    private readonly watchdog: Watchdog,
  ) {
    this.headers = response.headers;
    this.reader = response.body?.getReader();
  }

  /** Whether what has arrived so far stops in the middle of an event. */
  get isInsideEvent(): boolean {
    return !/\n\r?\n$/.test(this.tail);
  }

  /** The events that arrive next, at least one. There are none once the stream has ended. */
  async read(): Promise<ServerSentEvent[]> {
    try {
      while (this.reader && this.parsed.length === 0) {
        const { done, value } = await this.reader.read();
        if (done) break;
        this.watchdog.hear();
        const text = this.decoder.decode(value, { stream: true });
        this.tail = (this.tail + text.slice(-3)).slice(-3);
        this.parser.feed(text);
      }
    } catch (error) {
      this.watchdog.signal.throwIfAborted();
      this.close();
      if (error instanceof TransportError) throw error;
      throw networkError('The connection to the server was lost', error);
    }
    if (this.parsed.length === 0) this.close();
    return this.parsed.splice(0);
  }

  /** Changes how many milliseconds of silence make `read` throw a `SilenceError`. */
  allowSilence(milliseconds: number): void {
    this.watchdog.allow(milliseconds);
  }

  /** Ends the request. */
  close(): void {
    this.watchdog.abort();
    // A custom `fetch` may ignore its signal. Cancelling fails only if the stream has failed.
    this.reader?.cancel().catch(() => undefined);
  }

  /** Gives each event in turn, and closes the stream when the loop ends. */
  async *[Symbol.asyncIterator](): AsyncGenerator<ServerSentEvent, void, void> {
    try {
      for (let events; (events = await this.read()).length > 0;) yield* events;
    } finally {
      this.close();
    }
  }
}
