import type { Provider } from '@angular/core';
import {
  provideTransport,
  TransportError,
  type AgentEvent,
  type AgentOptions,
  type Connection,
  type RunRequest,
  type ThreadDirectory,
  type Transport,
} from 'ngx-sortie';
import { ScriptedServer } from './scripted-server';
import { ScriptedTranscript } from './scripted-transcript';

/**
 * A backend that a test drives by hand, behind the real store. After the app submits, resumes or
 * opens a thread, the test says what the server does next, and ends with `finish()` or `fail()`.
 */
export class ScriptedAgent extends ScriptedTranscript implements Transport {
  readonly threads: ThreadDirectory | undefined;
  readonly canBranch: boolean;

  constructor({ threads, canBranch = false }: Pick<Transport, 'threads' | 'canBranch'> = {}) {
    const server = new ScriptedServer();
    super(server, undefined, (event) => server.accepted().next(event));
    this.threads = threads;
    this.canBranch = canBranch;
  }

  /** Every run that the app has asked for, oldest first. */
  get requests(): readonly RunRequest[] {
    return this.server.requests;
  }

  /** Every stop that the app has asked for: a subagent's id, or `undefined` for the run. */
  get stops(): readonly (string | undefined)[] {
    return this.server.stops;
  }

  /** Whether the app is listening to a run or to a thread being opened. */
  get isListening(): boolean {
    return this.server.isOpen;
  }

  /** Provides an agent on this script, in place of `provideAgent`. Its signals update at once. */
  provide(options: AgentOptions = {}): Provider[] {
    return provideTransport({ updateInterval: 0, ...options, transport: this });
  }

  connect(threadId: string | null): Connection {
    return this.server.connect(threadId);
  }

  /** Answers every later run with this function. */
  onRun(respond: (request: RunRequest) => void): this {
    this.server.onRun = respond;
    return this;
  }

  /** Accepts the request, as any other step would. While a thread opens, rejoins its run. */
  accept(): this {
    const stream = this.server.accepted();
    if (this.server.isRestoring) stream.next({ type: 'run-start' });
    this.server.isRestoring = false;
    return this;
  }

  /** Adds a user's message, for a thread being opened. */
  user(text: string): this {
    const id = this.server.nextId('message');
    return this.endMessage().emit({
      type: 'message',
      message: { id, role: 'user', parts: [{ type: 'text', text }] },
    });
  }

  /** Sends events as they are. */
  emit(...events: AgentEvent[]): this {
    for (const event of events) this.send(event);
    return this;
  }

  /** Ends the run or the opening of a thread. With interrupts unanswered, the agent is suspended. */
  finish(): void {
    const stream = this.endMessage().server.accepted();
    this.server.isRestoring = false;
    stream.complete();
  }

  /** Fails a run that was accepted. */
  fail(message: string): void {
    this.server.accepted().error(new TransportError(message, 'run'));
  }

  /** Refuses the request with an HTTP status, so that it never reached the thread. */
  refuse(status: number, body?: string): void {
    this.server.unaccepted().error(TransportError.fromStatus(status, body));
  }
}
