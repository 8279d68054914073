import { TransportError, type AgentEvent, type Connection, type RunRequest } from 'ngx-sortie';
import { abortableEvents, type EventSink } from 'ngx-sortie/http';
import type { Observable } from 'rxjs';
import { openThread, type OpenThread, type ThreadServices } from './open-thread';
import { stopRun } from './stop';
import type { RunSink } from './thread-channel';

/** One thread. An AG-UI server is sent the whole conversation each time, so the page keeps it. */
export class AgUiConnection implements Connection {
  private opened: OpenThread | undefined;
  /** Whether the page knows the thread's id. It learns that when the first run is accepted. */
  private isNamed: boolean;

  constructor(
    threadId: string | null,
    private readonly services: ThreadServices,
  ) {
    this.isNamed = threadId !== null;
    this.opened = threadId === null ? undefined : openThread(threadId, services);
  }

  run(request: RunRequest): Observable<AgentEvent> {
    return abortableEvents((viewer) => {
      // A new thread takes its first request's id, so that a repeat of that request finds it.
      const thread = (this.opened ??= openThread(request.id, this.services));
      return lead(thread, this.naming(viewer, thread.tree.id), async (sink) => {
        if (await thread.tree.isOutdated()) {
          throw new TransportError('The conversation has changed elsewhere.', 'outdated');
        }
        await thread.commands.carryOut(request, sink);
      });
    });
  }

  restore(): Observable<AgentEvent> {
    return abortableEvents(async (sink) => this.opened && this.catchUp(this.opened, sink));
  }

  async hasChanged(): Promise<boolean> {
    return this.isNamed && (this.opened?.tree.saver.hasChanged() ?? false);
  }

  switchBranch(messageId: string): Observable<AgentEvent> {
    return abortableEvents(async (sink) => {
      const thread = this.opened;
      const turn = thread?.tree.get(messageId);
      if (!thread || !turn) {
        throw new TransportError(`This thread has no message ${messageId}.`, 'storage');
      }
      const { path } = thread.tree;
      thread.tree.choose(turn);
      thread.view.redraw(path, sink);
      await this.catchUp(thread, sink);
    });
  }

  load(subagentId: string): Observable<AgentEvent> {
    return abortableEvents(async (sink) => this.opened?.background.follow(subagentId, sink));
  }

  async stop(subagentId?: string): Promise<void> {
    if (!this.opened) return;
    if (subagentId !== undefined) return this.opened.background.stop(subagentId);
    return stopRun(this.opened, this.services);
  }

  /** Shows the stored thread. A run that is under way is followed, or else read from here. */
  private async catchUp(thread: OpenThread, sink: EventSink): Promise<void> {
    const { tree, view, channel, sender } = thread;
    for (;;) {
      const { path } = tree;
      await tree.read();
      sink.signal.throwIfAborted();
      const conversation = view.redraw(path, sink);
      if (await channel.follow(sink)) continue;

      const run = tree.lastRun;
      if (!run) return;
      if (run.ending) return view.conclude(conversation, sink);
      const hasRead = await lead(thread, sink, async (own) => {
        if (await tree.isOutdated()) return false;
        own.emit([{ type: 'run-start', runId: run.id }]);
        await sender.read(conversation, own);
        return true;
      });
      if (hasRead) return;
    }
  }

  /** Tells the page the thread's id ahead of its first run. */
  private naming(viewer: EventSink, threadId: string): EventSink {
    const emit = (events: readonly AgentEvent[]): void => {
      if (!this.isNamed && events.some(({ type }) => type === 'run-start')) {
        this.isNamed = true;
        viewer.emit([{ type: 'thread', threadId }]);
      }
      viewer.emit(events);
    };
    return { signal: viewer.signal, emit };
  }
}

/** Runs a task as the thread's one reader. The next reader finds all that it has saved. */
function lead<T>(
  { channel, view, tree }: OpenThread,
  viewer: EventSink,
  task: (sink: RunSink) => Promise<T>,
): Promise<T> {
  return channel.lead(
    viewer,
    () => view.catchUp(),
    (sink) => task(sink).finally(() => tree.saver.saved),
  );
}
