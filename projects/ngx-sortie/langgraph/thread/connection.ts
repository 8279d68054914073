import {
  TransportError,
  type AgentEvent,
  type Answer,
  type Connection,
  type RunRequest,
} from 'ngx-sortie';
import { abortableEvents, sleep, type EventSink } from 'ngx-sortie/http';
import { tap, type Observable } from 'rxjs';
import { v4 as uuid, validate as isUuid } from 'uuid';
import { unlessRefused, type Api } from '../requests/api';
import { Conversation } from './conversation';
import { ThreadReader } from './thread-reader';

/** When to look for the run that a finished background task starts on its parent's thread. */
const NOTIFICATION_WAITS = [0, 500, 1500];

/** The link to one thread on a LangGraph server, and to its background tasks. */
export class LangGraphConnection implements Connection {
  /** Unset until a new chat's first message gives the thread its id. */
  private opened: Conversation | undefined;
  private isNew: boolean;

  constructor(
    private readonly api: Api,
    threadId: string | null,
  ) {
    this.isNew = threadId === null;
    if (threadId !== null) this.opened = new Conversation(api, threadId);
  }

  private get conversation(): Conversation {
    return (this.opened ??= new Conversation(this.api, uuid()));
  }

  run(request: RunRequest): Observable<AgentEvent> {
    // A thread takes the id of its first message, so a page that sends that again finds the thread.
    const firstId = request.type === 'submit' ? request.messages[0]?.id : undefined;
    if (firstId && isUuid(firstId)) this.opened ??= new Conversation(this.api, firstId);
    return this.read(async (reader) => {
      const isForRoot =
        request.type !== 'resume' || (await this.resumeTasks(request.answers, reader.sink));
      if (isForRoot) await this.conversation.run(request, reader, this.isNew);
    }).pipe(tap(({ type }) => (this.isNew &&= type !== 'thread')));
  }

  restore(branch?: string): Observable<AgentEvent> {
    return this.read((reader) => this.conversation.restore(reader, branch));
  }

  switchBranch(messageId: string): Observable<AgentEvent> {
    return this.read((reader) => this.conversation.switchBranch(reader, messageId));
  }

  async hasChanged(signal: AbortSignal): Promise<boolean> {
    if (!this.isNew) return this.conversation.hasChanged(signal);
    // There is no thread to ask about yet, only whether the server answers.
    await unlessRefused(this.api.json('/info', { signal }), () => undefined);
    return false;
  }

  load(subagentId: string): Observable<AgentEvent> {
    return this.read(async ({ sink }) => {
      const { threads } = this.conversation;
      const task = threads.taskOf(subagentId);
      if (task) return (await task.follow(sink)) ? this.watchForNotification(sink) : undefined;
      const thread = threads.ownerOf(subagentId);
      if (!thread) return;
      const reader = new ThreadReader(thread, sink);
      reader.take({ type: 'load', subagentId });
      const [failure] = await reader.settle();
      // A rejoined run may have brought it meanwhile.
      if (thread.translator.hasTranscript(subagentId)) return;
      throw (
        failure ?? new TransportError('The server does not give this transcript.', 'unavailable')
      );
    });
  }

  loadEarlier(): Observable<AgentEvent> {
    return this.read(async (reader) => {
      reader.take({ type: 'load-earlier' });
      const [failure] = await reader.settle();
      if (failure) throw failure;
    });
  }

  async stop(subagentId?: string): Promise<void> {
    const { opened } = this;
    return subagentId === undefined ? opened?.stop() : opened?.threads.taskOf(subagentId)?.stop();
  }

  private read(job: (reader: ThreadReader) => Promise<void>): Observable<AgentEvent> {
    const { threads } = this.conversation;
    return abortableEvents((sink) =>
      job(new ThreadReader(threads.root, threads.withAllInterrupts(sink))),
    );
  }

  /** Sends the answers that are for background subagents, and says whether the root has any too. */
  private async resumeTasks(
    answers: Readonly<Record<string, Answer>>,
    sink: EventSink,
  ): Promise<boolean> {
    const { root, backgroundTasks } = this.conversation.threads;
    const isAnswered = ({ translator }: typeof root): boolean =>
      translator.interrupts.some(({ id }) => id in answers);
    const tasks = backgroundTasks.filter(({ thread }) => isAnswered(thread));
    for (const task of tasks) await task.resume(answers, sink);
    return tasks.length === 0 || isAnswered(root);
  }

  private async watchForNotification({ emit, signal }: EventSink): Promise<void> {
    for (const wait of NOTIFICATION_WAITS) {
      await sleep(wait, signal);
      if (this.conversation.isRunning) continue;
      if (await this.hasChanged(signal).catch(() => false)) return emit([{ type: 'stale' }]);
    }
  }
}
