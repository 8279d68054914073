import { dequal } from 'dequal/lite';
import type { Decoder } from '../translate/decoder';
import { isSignal } from '../translate/interrupts/vendor-signals';
import { currentTurnOf } from '../translate/snapshot';
import type { WireEvent } from '../wire/events';
import { isRecord } from '../wire/json';
import { patchBetween, type StateEvent } from '../wire/state';
import type { StoredStream } from './format';

type Delta = WireEvent<`${string}_${'CONTENT' | 'ARGS' | 'CHUNK'}`>;

/** Passes a stream's events to a decoder, and writes down only what they add to the thread. */
export class StreamLog {
  /** The deltas that later ones may extend, so that a message takes one event. */
  private readonly tails = new Map<string, Delta>();
  /** The last change of the state, which the next one of the same author takes the place of. */
  private stateChange: { readonly event: StateEvent; readonly before: unknown } | undefined;

  constructor(
    private readonly stream: StoredStream,
    private readonly decoder: Decoder,
  ) {}

  /** Throws if the event breaks a rule of the protocol, and then keeps nothing of it. */
  add({ rawEvent, ...event }: WireEvent): void {
    const { decoder } = this;
    const { state } = decoder;
    const messages = event.type === 'MESSAGES_SNAPSHOT' ? this.describeMessages() : undefined;
    this.stamp(event);
    decoder.receive({ ...event, rawEvent });

    switch (event.type) {
      case 'RAW':
        return;
      case 'RUN_STARTED':
        return this.addWhole({ ...event, input: undefined });
      case 'CUSTOM': {
        const id: unknown = isRecord(rawEvent) ? rawEvent['id'] : undefined;
        return isSignal(event) ? this.addWhole({ ...event, rawEvent: { id } }) : undefined;
      }
      case 'STATE_SNAPSHOT':
      case 'STATE_DELTA':
        return this.addState(event, state);
      case 'MESSAGES_SNAPSHOT': {
        const turn = currentTurnOf(event.messages);
        const hasActivity = turn.some(({ role }) => role === 'activity');
        const isNews = hasActivity || !dequal(messages, this.describeMessages());
        return isNews ? this.addWhole({ ...event, messages: turn }) : undefined;
      }
      default:
        return isDelta(event) ? this.addDelta(event) : this.addWhole(event);
    }
  }

  /** Puts an event on this browser's clock, so that elapsed times are right and survive a reload. */
  private stamp(event: WireEvent): void {
    const now = Date.now();
    if (event.timestamp === undefined) event.timestamp = now;
    else event.timestamp += this.stream.clockOffset ??= now - event.timestamp;
  }

  private describeMessages(): unknown {
    return this.decoder.root.steps.map((step) => [
      step.toWire(),
      step.children.map((child) => child.toWire()),
    ]);
  }

  /** Servers send the whole state again and again, so only the difference is kept. */
  private addState({ subagentRunId, timestamp }: StateEvent, previous: unknown): void {
    const { events } = this.stream;
    const last = this.stateChange;
    const isSameAuthor = last !== undefined && last.event.subagentRunId === subagentRunId;
    if (isSameAuthor) events.splice(events.lastIndexOf(last.event), 1);
    const before = isSameAuthor ? last.before : previous;
    const delta = patchBetween(before, this.decoder.state);
    const event: StateEvent = { type: 'STATE_DELTA', delta, subagentRunId, timestamp };
    this.stateChange = { event, before };
    this.addWhole(event);
  }

  private addWhole(event: WireEvent): void {
    this.tails.clear();
    this.stream.events.push(event);
  }

  private addDelta(event: Delta): void {
    const id = targetOf(event);
    // A chunk without an id continues whatever its author wrote last.
    const key = event.type.endsWith('_CHUNK') ? `by ${event.subagentRunId}` : `to ${id}`;
    const tail = this.tails.get(key);
    if (tail?.type === event.type && (id ?? targetOf(tail)) === targetOf(tail)) {
      tail.delta = (tail.delta ?? '') + (event.delta ?? '');
      if (event.metadata) tail.metadata = { ...tail.metadata, ...event.metadata };
    } else {
      this.tails.set(key, event);
      this.stream.events.push(event);
    }
  }
}

function isDelta(event: WireEvent): event is Delta {
  return /_(CONTENT|ARGS|CHUNK)$/.test(event.type);
}

function targetOf(delta: Delta): string | undefined {
  const isCall = delta.type === 'TOOL_CALL_ARGS' || delta.type === 'TOOL_CALL_CHUNK';
  return isCall ? delta.toolCallId : delta.messageId;
}
