import { currentTurnOf } from '../decode/snapshot';
import type { WireEvent } from '../wire/events';
import type { StoredStream } from './format';

type Delta = WireEvent<'TEXT_MESSAGE_CONTENT' | 'REASONING_MESSAGE_CONTENT' | 'TOOL_CALL_ARGS'>;

/** Events that change nothing when they are replayed. */
const UNLOGGED: readonly string[] = ['RAW', 'CUSTOM', 'STEP_STARTED', 'STEP_FINISHED'];

/** Writes a stream's events down compactly: a message takes one event, however many tokens. */
export class StreamLog {
  /** The last event of each transcript, where that is a delta that the next may extend. */
  private readonly tails = new Map<string | undefined, Delta>();

  constructor(private readonly stream: StoredStream) {}

  /** Puts an event on this browser's clock, so that elapsed times are right and survive a reload. */
  stamp(event: WireEvent): void {
    const now = Date.now();
    if (typeof event.timestamp !== 'number') event.timestamp = now;
    else event.timestamp += this.stream.clockOffset ??= now - event.timestamp;
  }

  add(event: WireEvent): void {
    switch (event.type) {
      case 'TEXT_MESSAGE_CONTENT':
      case 'REASONING_MESSAGE_CONTENT':
      case 'TOOL_CALL_ARGS':
        return this.addDelta(event);
      case 'MESSAGES_SNAPSHOT':
        return this.addWhole({ ...event, messages: currentTurnOf(event.messages) });
      case 'STATE_SNAPSHOT':
        this.forgetState(event.subagentRunId);
        return this.addWhole(event);
      case 'RUN_STARTED':
        return this.addWhole({ ...event, input: undefined });
      default:
        if (!UNLOGGED.includes(event.type)) this.addWhole(event);
    }
  }

  /** Some servers send the whole state at every step, and only the last counts. */
  private forgetState(owner: string | undefined): void {
    const { events } = this.stream;
    for (let index = events.length - 1; index >= 0; index--) {
      const event = events[index];
      // A child that is started again has a new card, with a state of its own.
      if (event?.type === 'SUBAGENT_STARTED' && event.subagentRunId === owner) return;
      const isState = event?.type === 'STATE_SNAPSHOT' || event?.type === 'STATE_DELTA';
      if (!isState || event.subagentRunId !== owner) continue;
      events.splice(index, 1);
      if (event.type === 'STATE_SNAPSHOT') return;
    }
  }

  private addWhole({ rawEvent, ...event }: WireEvent): void {
    const isOneTranscripts = 'subagentRunId' in event && event.type !== 'SUBAGENT_STARTED';
    if (isOneTranscripts) this.tails.delete(event.subagentRunId);
    else this.tails.clear();
    this.stream.events.push(event);
  }

  private addDelta({ metadata, rawEvent, timestamp, ...event }: Delta): void {
    const tail = this.tails.get(event.subagentRunId);
    if (tail?.type === event.type && targetOf(tail) === targetOf(event)) {
      tail.delta += event.delta;
    } else {
      this.tails.set(event.subagentRunId, event);
      this.stream.events.push(event);
    }
  }
}

function targetOf(delta: Delta): string {
  return delta.type === 'TOOL_CALL_ARGS' ? delta.toolCallId : delta.messageId;
}
