import type { AgentEvent } from 'ngx-sortie';
import type { EventSink } from 'ngx-sortie/http';
import type { GraphOptions } from '../config';
import type { Api } from '../requests/api';
import { Runs } from '../requests/runs';
import { Translator } from '../translate/translator';
import { BackgroundTask } from './background-task';
import type { Thread } from './thread-reader';

/** The conversation's thread, and those of the background tasks that it has started. */
export class Threads {
  readonly root: Thread;

  private readonly tasks = new Map<string, BackgroundTask>();

  constructor(
    private readonly api: Api,
    threadId: string,
    saveNotes: Thread['saveNotes'],
  ) {
    this.root = this.create(threadId, new Translator(api.options), saveNotes);
  }

  get backgroundTasks(): BackgroundTask[] {
    return [...this.tasks.values()];
  }

  /** The thread in which a subagent was dispatched. */
  ownerOf(subagentId: string): Thread | undefined {
    return this.all.find(({ translator }) => translator.hasCard(subagentId));
  }

  /** The background task that a card stands for, if it stands for one. */
  taskOf(subagentId: string): BackgroundTask | undefined {
    const known = this.tasks.get(subagentId);
    const parent = known ? undefined : this.ownerOf(subagentId);
    const threadId = parent?.translator.threadOf(subagentId);
    if (!parent || !threadId) return known;
    // The options that name the root graph's nodes and keys say nothing of another graph.
    const { subagentToolNames, subagentTools }: GraphOptions = this.api.options;
    const translator = new Translator({ subagentToolNames, subagentTools }, subagentId);
    const thread = this.create(threadId, translator, () => undefined);
    const task = new BackgroundTask(subagentId, thread, parent);
    this.tasks.set(subagentId, task);
    return task;
  }

  /** Each translator knows its own thread's interrupts, and the store takes all in one event. */
  withAllInterrupts({ emit, signal }: EventSink): EventSink {
    const complete = (event: AgentEvent): AgentEvent =>
      event.type === 'interrupts'
        ? { ...event, interrupts: this.all.flatMap(({ translator }) => translator.interrupts) }
        : event;
    return { signal, emit: (events) => emit(events.map(complete)) };
  }

  private get all(): Thread[] {
    return [this.root, ...this.backgroundTasks.map(({ thread }) => thread)];
  }

  private create(threadId: string, translator: Translator, saveNotes: Thread['saveNotes']): Thread {
    return {
      api: this.api,
      runs: new Runs(this.api, threadId),
      translator,
      rounds: new Map(),
      saveNotes,
      resolveTask: async (subagentId, sink) => this.taskOf(subagentId)?.resolve(sink),
    };
  }
}
