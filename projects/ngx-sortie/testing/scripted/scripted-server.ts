import type { Addressed, AgentEvent, Connection, InterruptData, RunRequest } from 'ngx-sortie';
import { EMPTY, Observable, type Observer, type Subscriber } from 'rxjs';

/** Where a subagent is in the script. */
interface Placement {
  readonly parentId: string | undefined;
  /** The stream of its own that a background subagent has. */
  readonly stream: Observer<AgentEvent> | undefined;
}

/** The server's side of a script: the open stream, and what a real server would remember. */
export class ScriptedServer {
  readonly requests: RunRequest[] = [];
  readonly stops: (string | undefined)[] = [];
  /** What `load()` gives for restored and background subagents. */
  readonly transcripts = new Map<string, Observable<AgentEvent>>();
  readonly placements = new Map<string, Placement>();
  /** Counts the streams, so that a message never spans two. */
  turn = 0;
  isRestoring = false;
  onRun: ((request: RunRequest) => void) | undefined;

  private stream: Subscriber<AgentEvent> | undefined;
  /** Events that open the stream, held back so that the request can still be refused. */
  private opening: AgentEvent[] = [];
  private waiting: InterruptData[] = [];
  private readonly counts = new Map<string, number>();

  get isOpen(): boolean {
    return this.stream?.closed === false;
  }

  connect(threadId: string | null): Connection {
    this.waiting = [];
    return {
      run: (request) =>
        new Observable((stream) => {
          const thread = threadId ?? this.nextId('thread');
          const created: AgentEvent[] = threadId ? [] : [{ type: 'thread', threadId: thread }];
          threadId = thread;
          this.open(stream, false);
          this.receive(request, created);
        }),
      restore: () => new Observable((stream) => this.open(stream, true)),
      switchBranch: () => new Observable((stream) => this.open(stream, true)),
      load: (id) => this.transcripts.get(id) ?? EMPTY,
      stop: async (id) => this.stop(id),
    };
  }

  nextId(kind: string): string {
    const count = (this.counts.get(kind) ?? 0) + 1;
    this.counts.set(kind, count);
    return `${kind}-${count}`;
  }

  /** The open stream, as it is before the request is accepted. */
  unaccepted(): Subscriber<AgentEvent> {
    if (this.stream && this.isOpen) return this.stream;
    throw new Error('The agent is not listening. Submit, resume or open a thread first.');
  }

  /** The open stream, once the request is accepted. */
  accepted(): Subscriber<AgentEvent> {
    const stream = this.unaccepted();
    for (const event of this.opening.splice(0)) stream.next(event);
    return stream;
  }

  interrupt(data: Omit<InterruptData, 'id'>): string {
    const id = this.nextId('interrupt');
    this.waiting = [...this.waiting, { ...data, id }];
    const own = this.isOpen ? undefined : this.backgroundOf(data);
    (own ?? this.accepted()).next({ type: 'interrupts', interrupts: this.waiting });
    return id;
  }

  private stop(id: string | undefined): void {
    this.stops.push(id);
    if (id) {
      this.waiting = this.waiting.filter((each) => !this.lineageOf(each.subagentId).includes(id));
    }
  }

  private lineageOf(id: string | undefined): string[] {
    return id === undefined ? [] : [id, ...this.lineageOf(this.placements.get(id)?.parentId)];
  }

  /** The stream of the background subagent that an interrupt is in, if it is in one. */
  private backgroundOf({ subagentId }: Addressed): Observer<AgentEvent> | undefined {
    return this.lineageOf(subagentId)
      .map((id) => this.placements.get(id)?.stream)
      .find((stream) => stream !== undefined);
  }

  private open(stream: Subscriber<AgentEvent>, isRestoring: boolean): void {
    this.stream = stream;
    this.isRestoring = isRestoring;
    this.opening = [];
    this.turn++;
  }

  private receive(request: RunRequest, created: AgentEvent[]): void {
    const sent = request.type === 'submit' ? request.messages : [];
    const echoes = sent.map((message): AgentEvent => ({ type: 'message', message }));
    this.opening = [...created, { type: 'run-start' }, ...echoes];
    this.waiting = this.waiting.filter((each) =>
      request.type === 'resume' ? !(each.id in request.answers) : this.backgroundOf(each),
    );
    this.requests.push(request);
    this.onRun?.(request);
  }
}
