import type { EventSourceMessage } from 'eventsource-parser';
import { toAgentError, TransportError } from 'ngx-sortie';
import type { Api } from '../client/api';
import { EventRequest } from '../client/event-source';
import { Backoff } from '../client/rejoin';
import { threadPath } from '../client/threads-client';
import type { RunEnd, RunHandle, RunSink } from '../client/wire';
import { Decoder } from './decoder';
import { EndWatch } from './end-watch';
import { Place } from './place';
import { CHANNELS, isFromPython, runStepIn, type ThreadEvent } from './protocol';

const ROOT_LIFECYCLE = { channels: ['lifecycle'], namespaces: [[]], depth: 0 };

/** Reads one run out of its thread's stream, through cuts and stalls, and passes on each event once. */
export class ThreadReader implements RunHandle {
  private readonly backoff: Backoff;
  private readonly watch: EndWatch;
  private readonly place = new Place();
  private decoder: Decoder | undefined;
  private isComplete = false;
  private error: string | undefined;

  constructor(
    private readonly api: Api,
    private readonly threadId: string,
    readonly runId: string,
    private hasGaps: boolean,
  ) {
    this.backoff = new Backoff(api.config.reconnect);
    this.watch = new EndWatch(api, threadId, runId);
  }

  async read(sink: RunSink, signal: AbortSignal): Promise<RunEnd> {
    const done = new AbortController();
    const until = AbortSignal.any([signal, done.signal]);
    sink.rewind();
    try {
      const status = await Promise.race([this.readAll(sink, until), this.watch.status(until)]);
      if (status === 'error') this.decoder?.fail();
      const hasGaps = this.hasGaps || !this.isComplete || !!this.decoder?.hasGaps;
      return { status, error: this.error, hasGaps };
    } finally {
      done.abort();
    }
  }

  private async readAll(sink: RunSink, signal: AbortSignal): Promise<'success'> {
    for (;;) {
      let failure: unknown;
      try {
        const first = await this.findFirst(signal);
        if (first) await this.readAfter(first, sink, signal);
      } catch (error) {
        if (error instanceof TransportError) throw error;
        failure = error;
      }
      if (this.isComplete) return 'success';
      await this.backoff.fail(failure, signal);
    }
  }

  /** Finds the run's first event among the root's lifecycle, which spares the download of earlier runs. */
  private async findFirst(signal: AbortSignal): Promise<ThreadEvent | undefined> {
    const run = await this.api.runs.get(this.threadId, this.runId, { signal });
    let first: ThreadEvent | undefined;
    await this.listen(ROOT_LIFECYCLE, signal, ({ data }) => {
      const event: ThreadEvent = JSON.parse(data);
      const isOurs = isFromPython(event)
        ? event.event_id?.includes(this.runId)
        : event.params.timestamp >= Date.parse(run.created_at);
      if (isOurs && runStepIn(event)?.event === 'running') first = event;
      return !first;
    });
    return first;
  }

  private readAfter(first: ThreadEvent, sink: RunSink, signal: AbortSignal): Promise<void> {
    const decoder = (this.decoder ??= new Decoder(sink, !isFromPython(first)));
    // Python can leave events out, and nothing shows that it has.
    this.hasGaps ||= isFromPython(first);
    let isInNextRun = false;

    const handle = (message: EventSourceMessage): void => {
      const event: ThreadEvent = JSON.parse(message.data);
      const step = runStepIn(event);
      this.watch.isNear ||= !!step;
      isInNextRun = step?.event === 'running';
      if (isInNextRun || !this.place.advance(event)) return;
      this.backoff.reset();
      this.isComplete = step?.event === 'completed';
      this.error ??= step?.error;
      if (!step) decoder.read(event);
    };

    const filter = { channels: CHANNELS, since: this.place.join(first) };
    return this.listen(filter, signal, (message) => {
      try {
        if (!isInNextRun) handle(message);
      } catch (error) {
        if (error instanceof TransportError) throw error;
        this.hasGaps = true;
        sink.warn(`Skipped a malformed ${message.event} event: ${toAgentError(error).message}`);
      }
      this.watch.hasHeard = !isInNextRun;
      return !this.isComplete;
    });
  }

  private async listen(
    json: object,
    signal: AbortSignal,
    onEvent: (message: EventSourceMessage) => boolean,
  ): Promise<void> {
    const { watch } = this;
    const path = threadPath(this.threadId, 'stream', 'events');
    const request = new EventRequest(this.api, path, { json });
    request.response.then(
      () => (watch.isListening = watch.hasHeard = true),
      () => undefined,
    );
    try {
      await request.read(signal, onEvent);
    } catch (error) {
      if (!request.isIdle || !watch.isListening) throw error;
      // Silence from a server that has answered is only a slow tool.
      this.backoff.reset();
    } finally {
      watch.isListening = false;
    }
  }
}
