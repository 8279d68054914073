import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { TransportError } from 'ngx-sortie';
import type { Api, StreamRequest } from './api';

const DEFAULT_IDLE_TIMEOUT = 15_000;
/** The most characters that one event may have. */
const MAX_EVENT_LENGTH = 256 * 1024 * 1024;

/** One request for server-sent events, which gives up when the server falls silent. */
export class EventRequest {
  readonly response: Promise<Response>;
  /** Whether it was given up for silence. */
  isIdle = false;

  private readonly controller = new AbortController();
  private readonly watchdog: ReturnType<typeof setInterval>;
  private hasHeard = true;

  constructor(api: Api, path: string, request: Omit<StreamRequest, 'signal'>) {
    api.lifetime.throwIfAborted();
    api.lifetime.addEventListener('abort', () => this.close(), { signal: this.controller.signal });
    // A flag and an interval, because resetting a timer on every chunk shows in a profile.
    this.watchdog = setInterval(
      () => {
        this.isIdle = !this.hasHeard;
        this.hasHeard = false;
        if (this.isIdle) this.close(new DOMException('The stream fell silent.', 'TimeoutError'));
      },
      (api.config.reconnect?.idleTimeout ?? DEFAULT_IDLE_TIMEOUT) / 2,
    );
    this.response = api.streams.open(path, { ...request, signal: this.controller.signal });
    this.response.catch(() => this.close());
  }

  /** Reads until the stream ends, or until `onEvent` returns `false`. */
  async read(signal: AbortSignal, onEvent: (event: EventSourceMessage) => boolean): Promise<void> {
    signal.addEventListener('abort', () => this.close(), { signal: this.controller.signal });
    let isWanted = true;
    const parser = createParser({
      onEvent: (event) => (isWanted &&= onEvent(event)),
      maxBufferSize: MAX_EVENT_LENGTH,
      onError: (error) => {
        if (error.type !== 'max-buffer-size-exceeded') return;
        throw new TransportError('The server sent an event of more than 256 MB.', 'limit');
      },
    });
    try {
      signal.throwIfAborted();
      const reader = (await this.response).body?.getReader();
      const decoder = new TextDecoder();
      let tail = '\n\n';
      while (reader && isWanted) {
        const { done, value } = await reader.read();
        if (done && /\n\r?\n$/.test(tail)) break;
        if (done) throw new TypeError('The network closed the stream in the middle of an event.');
        this.hasHeard = true;
        const text = decoder.decode(value, { stream: true });
        tail = (tail + text.slice(-3)).slice(-3);
        parser.feed(text);
      }
    } finally {
      this.close();
    }
  }

  close(reason?: unknown): void {
    clearInterval(this.watchdog);
    this.controller.abort(reason);
  }
}
