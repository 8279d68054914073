import type { StreamMode } from '@langchain/langgraph-sdk';
import type { EventSourceMessage } from 'eventsource-parser';
import { toAgentError, TransportError } from 'ngx-sortie';
import { readFailure } from '../wire/errors';
import { segmentOf, type GraphEvent } from '../wire/graph-events';
import type { Api } from './api';
import { Cursor } from './cursor';
import { EventRequest } from './event-source';
import { Backoff } from './rejoin';
import { isActive, type RunEnd, type RunHandle, type RunSink } from './wire';

/** The modes whose events do not grow with the thread. */
export const LEAN_MODES: readonly StreamMode[] = ['messages-tuple', 'updates', 'custom'];

const GRAPH_MODES = ['messages', 'values', 'updates', 'tasks', 'custom'] as const;

interface ReaderOptions {
  /** In a long thread, `tasks` is read only while children are at work. */
  readonly isLong: boolean;
  /** The request that started the run, if that also streams it. */
  readonly request?: EventRequest;
  readonly isRejoin?: boolean;
}

/** Reads one run's stream to its end, through cuts and stalls, and passes on each event once. */
export class RunReader implements RunHandle {
  readonly hasSnapshots: boolean;

  private readonly cursor = new Cursor();
  private readonly backoff: Backoff;
  private readsTasks: boolean;
  /** The root's open tasks, and whether a child graph has spoken in any of them. */
  private readonly openTasks = new Set<string>();
  private hasChildren = false;
  private status: string | undefined;
  private error: string | undefined;
  private hasGaps: boolean;

  constructor(
    private readonly api: Api,
    private readonly threadId: string,
    readonly runId: string,
    private readonly options: ReaderOptions,
  ) {
    this.hasSnapshots = this.readsTasks = !options.isLong;
    this.hasGaps = options.isRejoin ?? false;
    this.backoff = new Backoff(api.config.reconnect);
  }

  async read(sink: RunSink, signal: AbortSignal): Promise<RunEnd> {
    let request = this.options.request ?? this.join(sink);
    // Python sends no last event, so a finished run is read once more, in case its stream was cut.
    let finalStatus: string | undefined;

    for (; ; request = this.join(sink)) {
      const readTasks = this.readsTasks;
      let failure: unknown;
      try {
        await request.read(
          signal,
          (message) => this.handle(message, sink) && readTasks === this.readsTasks,
        );
      } catch (error) {
        signal.throwIfAborted();
        if (error instanceof TransportError) throw error;
        failure = error;
        this.hasGaps ||= !request.isIdle || finalStatus !== undefined;
      }
      if (readTasks !== this.readsTasks) continue;

      const status = this.status ?? (failure && !request.isIdle ? undefined : finalStatus);
      if (status) return { status, error: this.error, hasGaps: this.hasGaps };
      try {
        const run = await this.api.runs.get(this.threadId, this.runId, { signal });
        const hasJustEnded = !isActive(run) && !finalStatus;
        if (!isActive(run)) finalStatus = run.status;
        // Silence from a run that is still going is only a slow tool.
        if (hasJustEnded || request.isIdle) continue;
        if (finalStatus && this.backoff.isLastTry)
          return { status: finalStatus, error: this.error, hasGaps: true };
      } catch (error) {
        failure = error;
      }
      await this.backoff.fail(failure, signal);
    }
  }

  private join(sink: RunSink): EventRequest {
    if (!this.cursor.hasPlace) sink.rewind();
    const path = `/threads/${encodeURIComponent(this.threadId)}/runs/${encodeURIComponent(this.runId)}/stream`;
    // As JSON, since Python reads only the last of a repeated parameter.
    const params = {
      cancel_on_disconnect: '0',
      stream_mode: this.readsTasks ? undefined : JSON.stringify(LEAN_MODES),
    };
    const headers = { 'Last-Event-ID': this.cursor.rewind() };
    return new EventRequest(this.api, path, { params, headers });
  }

  /** Says whether there is more to read. */
  private handle(message: EventSourceMessage, sink: RunSink): boolean {
    const [name, ...namespace] = (message.event ?? '').split('|');
    const mode = GRAPH_MODES.find((each) => each === name);
    let isNew: boolean | undefined;
    try {
      const event: GraphEvent | undefined = mode && {
        mode,
        namespace,
        data: JSON.parse(message.data),
      };
      // The event is left unread, and comes again after the tasks that it needs.
      if (event && !this.readsTasks && !this.cursor.isRepeat(message) && sink.needsTasks(event)) {
        this.readsTasks = true;
        return false;
      }
      isNew = this.cursor.advance(message);
      if (isNew) this.backoff.reset();
      if (name === 'error') this.error = readFailure(JSON.parse(message.data)).message;
      if (name === 'end') this.status = JSON.parse(message.data || '{}')?.status;
      if (event && isNew) {
        sink.receive(event);
        if (this.options.isLong) this.watchTasks(event);
      }
    } catch (error) {
      if (error instanceof TransportError) throw error;
      this.hasGaps = true;
      if (isNew ?? this.cursor.advance(message)) {
        sink.warn(`Skipped a malformed ${name} event: ${toAgentError(error).message}`);
      }
    }
    return name !== 'end';
  }

  private watchTasks(event: GraphEvent): void {
    if (event.namespace.length > 0 || event.mode === 'messages') {
      this.hasChildren ||= this.readsTasks;
    } else if (event.mode === 'tasks') {
      if ('input' in event.data) this.openTasks.add(segmentOf(event.data));
      else this.openTasks.delete(segmentOf(event.data));
      if (this.hasChildren && this.openTasks.size === 0) this.readsTasks = this.hasChildren = false;
    }
  }
}
