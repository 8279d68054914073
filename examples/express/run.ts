// A run that outlives its request, so that a page can rejoin it after a reload.
import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { Command, type CompiledGraph } from '@langchain/langgraph';
import { FAILURE, toJson } from './wire.js';

export type Graph = CompiledGraph<string>;

/** The fields of the chat's request that a run uses. */
export interface RunBody {
  readonly input?: object;
  readonly command?: { readonly resume: unknown };
  readonly context?: Record<string, unknown>;
  readonly metadata?: Record<string, unknown>;
}

export class Run {
  readonly id = randomUUID();

  private status = 'running';
  private readonly summary: object;
  private readonly events: string[] = [];
  private readonly changes = new EventEmitter();
  private readonly controller = new AbortController();
  private readonly done: Promise<void>;

  constructor(graph: Graph, threadId: string, body: RunBody) {
    const { metadata = {}, command } = body;
    this.summary = { run_id: this.id, created_at: new Date(), metadata, kwargs: { command } };
    this.add('metadata', { run_id: this.id });
    this.done = this.execute(graph, threadId, body);
  }

  get isRunning(): boolean {
    return this.status === 'running';
  }

  describe(): object {
    return { ...this.summary, status: this.status };
  }

  /** The events after the one with this id, until the run has ended. */
  async *read(after: number): AsyncGenerator<string> {
    for (let next = after + 1; next < this.events.length || this.isRunning;) {
      const event = this.events[next];
      if (event === undefined) await once(this.changes, 'event');
      else {
        next++;
        yield event;
      }
    }
  }

  cancel(): Promise<void> {
    this.controller.abort();
    return this.done;
  }

  private async execute(graph: Graph, threadId: string, body: RunBody): Promise<void> {
    const { signal } = this.controller;
    try {
      const input = body.command ? new Command({ resume: body.command.resume }) : body.input;
      const stream = await graph.stream(input ?? null, {
        configurable: { thread_id: threadId },
        metadata: { ...body.metadata, run_id: this.id },
        context: body.context,
        streamMode: ['messages', 'updates', 'custom'],
        subgraphs: true,
        signal,
      });
      for await (const [namespace, mode, data] of stream) {
        this.add([mode, ...namespace].join('|'), data);
      }
      this.status = 'success';
    } catch (error) {
      this.status = signal.aborted ? 'interrupted' : 'error';
      if (!signal.aborted) {
        console.error(`Run ${this.id} failed:`, error);
        this.add('error', FAILURE);
      }
    }
    this.add('end', { status: this.status });
  }

  private add(name: string, data: unknown): void {
    this.events.push(`id: ${this.events.length}\nevent: ${name}\ndata: ${toJson(data)}\n\n`);
    this.changes.emit('event');
  }
}
