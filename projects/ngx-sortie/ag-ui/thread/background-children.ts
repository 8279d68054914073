import { toAgentError } from 'ngx-sortie';
import type { EventSink } from 'ngx-sortie/http';
import type { Child } from '../translate/child';
import { Decoder } from '../translate/decoder';
import type { StoredStream, StoredTurn } from '../storage/format';
import type { ThreadTree } from './thread-tree';
import { StreamReader } from './stream-reader';
import type { Endpoint } from '../requests/endpoint';
import { fieldsOf } from '../wire/json';

/** A child's stream, and the turn that started it. */
interface ChildStream {
  readonly stream: StoredStream;
  readonly turn: StoredTurn;
}

/** The children of a thread that run on their own, each replayed by the server under its id. */
export class BackgroundChildren {
  /** The copies that are being read, which stay in use when the thread is read again. */
  private readonly followed = new Map<string, ChildStream>();

  constructor(
    private readonly tree: ThreadTree,
    private readonly endpoint: Endpoint,
  ) {}

  /** Emits what is stored of a child, then reads on to its end. */
  async follow(id: string, sink: EventSink): Promise<void> {
    const found = this.find(id);
    if (!found) return;
    const { stream, turn } = found;
    this.followed.set(id, found);
    // All of its stream is the child's, whether or not the events name it.
    const decoder = new Decoder({ followBackground: false }, { subagentId: id });
    const child = decoder.children.adopt(id);
    decoder.replay(stream.events);
    sink.emit(decoder.take());
    try {
      if (!stream.ending) {
        // The page's connection is the run's, and not a background child's.
        const emit: EventSink['emit'] = (all) =>
          sink.emit(all.filter(({ type }) => type !== 'connection'));
        const reader = new StreamReader(this.endpoint, stream, decoder, { ...sink, emit });
        await this.endpoint.waitForRoom(sink.signal);
        await reader.read(undefined, () => this.tree.saveProgress(turn.id, stream));
      }
    } catch (thrown) {
      if (toAgentError(thrown).code !== 'unknown-outcome') throw thrown;
      child.settle('unknown');
    }
    decoder.advanceTo(stream.stoppedAt);
    if (child.status === 'running' && !stream.stoppedAt) endWithRun(child, decoder);
    child.settle('stopped');
    sink.emit(decoder.take());
  }

  /** Stops a child. If the server cannot be told, the child can still be followed. */
  async stop(id: string): Promise<void> {
    const found = this.followed.get(id) ?? this.find(id);
    if (!found || found.stream.ending) return;
    const { stream, turn } = found;
    const mark = (ending: 'stopped' | undefined): void => {
      stream.ending = ending;
      stream.stoppedAt = ending && Date.now();
      this.tree.saveProgress(turn.id, stream);
    };
    mark('stopped');
    await this.endpoint
      .cancel(turn.runs[0]?.threadId ?? this.tree.id, id)
      .catch((error: unknown) => {
        mark(undefined);
        throw error;
      });
  }

  /** A child's stream, which is kept with the turn that started it: the first to name it. */
  private find(id: string): ChildStream | undefined {
    const turn = this.tree.path.find((each) => names(each, id));
    if (!turn) return undefined;
    let stream = turn.background.find((each) => each.id === id);
    if (!stream) {
      // Its log may be old by now, so only its parent's first event tells the clocks' offset.
      stream = { id, events: [], clockOffset: turn.runs[0]?.clockOffset };
      turn.background.push(stream);
      this.tree.saveProgress(turn.id, stream);
    }
    return { stream, turn };
  }
}

function endWithRun(child: Child, { outcome }: Decoder): void {
  if (outcome.error) child.fail(outcome.error);
  else if (!outcome.isCancelled && outcome.interrupts.length === 0) child.finish({});
}

function names({ runs }: StoredTurn, id: string): boolean {
  return runs
    .flatMap(({ events }) => events)
    .filter((event) => event.type === 'TOOL_CALL_RESULT')
    .some(
      ({ content }) => String(content).includes(id) && fieldsOf(content)['subagentRunId'] === id,
    );
}
