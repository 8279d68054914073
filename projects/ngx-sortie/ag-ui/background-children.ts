import type { Sink } from './command';
import { Conversation } from './decode/conversation';
import type { AgUiOptions } from './options';
import type { StoredStream, StoredTurn } from './storage/format';
import type { ThreadTree } from './storage/thread-tree';
import { StreamReader } from './stream-reader';
import type { Endpoint } from './wire/endpoint';

/** The children of a thread that run on their own, each replayed by the server under its id. */
export class BackgroundChildren {
  constructor(
    private readonly tree: ThreadTree,
    private readonly endpoint: Endpoint,
    private readonly options: AgUiOptions,
  ) {}

  /** Emits what is stored of a child, then reads on to its end. */
  async follow(id: string, sink: Sink): Promise<void> {
    const found = this.find(id);
    if (!found) return;
    const { stream, turnId } = found;
    const conversation = new Conversation(this.options);
    const { decoder } = conversation;
    decoder.children.adopt(id);
    decoder.replay(stream.events);
    sink.emit(conversation.take());
    if (!stream.ending) {
      const reader = new StreamReader(this.endpoint, stream, conversation, sink);
      await reader.read(undefined, () => this.tree.save(turnId));
    }
    decoder.time = stream.stoppedAt ?? decoder.time;
    decoder.children.get(id).settle('stopped');
    sink.emit(conversation.take());
  }

  async stop(id: string): Promise<void> {
    const found = this.find(id);
    if (!found) return;
    await this.tree.stop(found.stream, found.turnId, () => this.endpoint.cancel(this.tree.id, id));
  }

  /** A child's stream, which is kept with the turn that started it. */
  private find(id: string): { stream: StoredStream; turnId: string } | undefined {
    const turn = this.tree.path.findLast((each) => hasStarted(each, id));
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

function hasStarted({ runs }: StoredTurn, id: string): boolean {
  return runs
    .flatMap(({ events }) => events)
    .some((event) => event.type === 'TOOL_CALL_RESULT' && String(event.content).includes(id));
}
