import { toAgentError } from 'ngx-sortie';
import type { EventSink } from 'ngx-sortie/http';
import type { Child } from './decode/child';
import { Decoder } from './decode/decoder';
import type { StoredStream, StoredTurn } from './storage/format';
import type { ThreadTree } from './storage/thread-tree';
import { StreamReader } from './stream-reader';
import type { Endpoint } from './wire/endpoint';
import { fieldsOf } from './wire/json';

/** The children of a thread that run on their own, each replayed by the server under its id. */
export class BackgroundChildren {
  constructor(
    private readonly tree: ThreadTree,
    private readonly endpoint: Endpoint,
  ) {}

  /** Emits what is stored of a child, then reads on to its end. */
  async follow(id: string, sink: EventSink): Promise<void> {
    const found = this.find(id);
    if (!found) return;
    const { stream, turnId } = found;
    // All of its stream is the child's, whether or not the events name it.
    const decoder = new Decoder({ followBackground: false }, { subagentId: id });
    const child = decoder.children.adopt(id);
    decoder.replay(stream.events);
    sink.emit(decoder.take());
    try {
      const reader = new StreamReader(this.endpoint, stream, decoder, sink);
      if (!stream.ending) {
        await this.endpoint.waitForRoom(sink.signal);
        await reader.read(undefined, () => this.tree.save(turnId));
      }
    } catch (thrown) {
      // The store fails the card for any other error, and would leave it running for this one.
      const error = toAgentError(thrown);
      if (error.code !== 'unavailable') throw thrown;
      decoder.outcome.error = error;
    }
    decoder.time = stream.stoppedAt ?? decoder.time;
    if (child.status === 'running' && !stream.stoppedAt) endWithRun(child, decoder);
    child.settle('stopped');
    sink.emit(decoder.take());
  }

  async stop(id: string): Promise<void> {
    const found = this.find(id);
    if (!found) return;
    await this.tree.stop(found.stream, found.turnId, () => this.endpoint.cancel(this.tree.id, id));
  }

  /** A child's stream, which is kept with the turn that started it: the first to name it. */
  private find(id: string): { stream: StoredStream; turnId: string } | undefined {
    const turn = this.tree.path.find((each) => names(each, id));
    if (!turn) return undefined;
    let stream = turn.background.find((each) => each.id === id);
    if (!stream) {
      // Its log may be old by now, so only its parent's first event tells the clocks' offset.
      stream = { id, events: [], clockOffset: turn.runs[0]?.clockOffset };
      turn.background.push(stream);
    }
    return { stream, turnId: turn.id };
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
