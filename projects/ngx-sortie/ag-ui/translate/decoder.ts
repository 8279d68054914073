import {
  toAgentError,
  toFinishReason,
  type Addressed,
  type AgentEvent,
  type MessageData,
  type Usage,
} from 'ngx-sortie';
import type { AgUiOptions } from '../options';
import { ProtocolError, tanStackOf, type WireEvent } from '../wire/events';
import { isRecord } from '../wire/json';
import { nextState } from '../wire/state';
import { Activities } from './activities';
import { toBackgroundCard } from './background-start';
import type { Emit } from './call';
import { Children } from './children';
import { ChunkExpander } from './chunks';
import { VendorSignals } from './interrupts/vendor-signals';
import { OpenItems, type Violate } from './open-items';
import { OutcomeReader, type RunOutcome } from './run-outcome';
import { mergeSnapshot } from './snapshot';
import { writeStreamed } from './streamed';
import { Transcript } from './transcript';
import { addUsage } from './usage';

/** TanStack AI's first event on a logged run, which only opens the stream. */
const RUN_ACCEPTED = 'run.accepted';

/** What lasts for one run. */
interface RunReaders {
  readonly id: string | undefined;
  readonly chunks: ChunkExpander;
  readonly items: OpenItems;
  readonly outcomes: OutcomeReader;
  readonly hiddenIds: Set<string>;
}

/** Turns AG-UI events into the store's, and keeps the messages that they add up to. */
export class Decoder {
  /** The transcript of events that name no child. */
  readonly root: Transcript;
  /** The children, and their transcripts. */
  readonly children: Children;

  private readonly events: AgentEvent[] = [];
  private readonly emit: Emit = (event) => this.events.push(event);
  private readonly activities = new Activities(this.emit);
  /** The first rule that the current event breaks. */
  private violation: string | undefined;
  private run = this.createRun(undefined);
  private signals = new VendorSignals();
  private currentState: unknown = {};
  private time: number | undefined;
  private usage: Usage | undefined;

  constructor(
    private readonly options: Pick<AgUiOptions, 'followBackground' | 'cancelUrl'>,
    address?: Addressed,
  ) {
    this.root = new Transcript(this.emit, () => this.run.id, address);
    this.children = new Children(this.root, this.emit, () => this.time);
  }

  /** What the current run has said about its end. */
  get outcome(): RunOutcome {
    const { outcome } = this.run.outcomes;
    return outcome.interrupts.length > 0
      ? outcome
      : { ...outcome, interrupts: this.signals.raised };
  }

  /** The state as the server has it, which can be any JSON value. */
  get state(): unknown {
    return this.currentState;
  }

  /** The events for the store since the last call. */
  take(): AgentEvent[] {
    return this.events.splice(0);
  }

  /** Starts a turn with the user's messages. */
  beginTurn(messages: readonly MessageData[]): void {
    this.signals = new VendorSignals();
    this.children.beginTurn();
    this.activities.beginTurn();
    this.root.beginTurn(messages);
  }

  /** Starts a run. Nothing that the last one left open goes on. */
  beginRun(runId: string): void {
    this.run = this.createRun(runId);
    this.signals.beginRun();
  }

  /** Moves the clock by which work ends. */
  advanceTo(time: number | undefined): void {
    this.time = time ?? this.time;
  }

  /** Replaces the run's state. The child that changed it shows it too. */
  setState(value: unknown, author: Transcript = this.root): void {
    this.currentState = value;
    const state = isRecord(value) ? value : {};
    for (const { address } of new Set([this.root, author])) {
      this.emit({ type: 'state', ...address, state });
    }
  }

  /** Takes an event from the server. Throws a `ProtocolError` if it breaks a rule. */
  receive(event: WireEvent): void {
    const events = this.expand(event);
    if (this.violation) throw new ProtocolError(this.violation);
    for (const each of events) this.tryApply(each);
  }

  /** Takes stored events. They were accepted once, so no rule is held against them. */
  replay(events: readonly WireEvent[]): void {
    const start = this.events.length;
    for (const event of events) for (const each of this.expand(event)) this.tryApply(each);
    // Custom events and warnings were meant for whoever was listening at the time.
    for (const event of this.events.splice(start)) {
      if (event.type !== 'custom' && event.type !== 'warning') this.emit(event);
    }
  }

  private createRun(id: string | undefined): RunReaders {
    const violate: Violate = (rule) => (this.violation ??= rule);
    return {
      id,
      chunks: new ChunkExpander(violate),
      items: new OpenItems(violate),
      outcomes: new OutcomeReader(),
      hiddenIds: new Set(),
    };
  }

  private expand(event: WireEvent): WireEvent[] {
    this.violation = undefined;
    this.advanceTo(event.timestamp);
    return this.run.chunks.expand(event).map((each) => this.run.items.check(each));
  }

  private tryApply(wireEvent: WireEvent): void {
    try {
      const event = this.signals.filter(wireEvent);
      if (!event || this.isHidden(event)) return;
      this.run.outcomes.note(event);
      this.apply(event);
    } catch (error) {
      const message = `Skipped a ${wireEvent.type} event: ${toAgentError(error).message}.`;
      this.emit({ type: 'warning', message });
    }
  }

  /** Streamed messages that are not an assistant's, such as an echo of the user's, are not shown. */
  private isHidden(event: WireEvent): boolean {
    const { hiddenIds } = this.run;
    if (event.type === 'TEXT_MESSAGE_START' && (event.role ?? 'assistant') !== 'assistant') {
      hiddenIds.add(event.messageId);
    }
    return (
      'messageId' in event && event.type.startsWith('TEXT_') && hiddenIds.has(event.messageId ?? '')
    );
  }

  private apply(event: WireEvent): void {
    const { children } = this;
    switch (event.type) {
      case 'RUN_STARTED':
      case 'RAW':
        return;
      case 'RUN_FINISHED':
        this.root.finishReply(toFinishReason(tanStackOf(event)?.finishReason));
        return this.addUsage(event);
      case 'RUN_ERROR':
        return this.addUsage(event);
      case 'MESSAGES_SNAPSHOT':
        return mergeSnapshot(event.messages, children, this.activities);
      case 'SUBAGENT_STARTED':
        return void children.start(event);
      case 'SUBAGENT_FINISHED':
        return children.get(event.subagentRunId).finish(event);
      case 'SUBAGENT_ERROR':
        return children.get(event.subagentRunId).fail(event);
      case 'STATE_SNAPSHOT':
      case 'STATE_DELTA':
        return this.setState(
          nextState(this.state, event),
          children.transcriptOf(event.subagentRunId),
        );
      case 'ACTIVITY_SNAPSHOT':
      case 'ACTIVITY_DELTA':
        return this.activities.receive(event, children.transcriptOf(event.subagentRunId));
      case 'CUSTOM': {
        const { name, value, subagentRunId } = event;
        const { address } = children.transcriptOf(subagentRunId);
        if (name !== RUN_ACCEPTED) this.emit({ type: 'custom', ...address, name, value });
        return;
      }
      case 'TOOL_CALL_RESULT':
        return this.receiveResult(event);
      default:
        return writeStreamed(event, children.transcriptOf(event.subagentRunId));
    }
  }

  /** A background start is only a tool result. Its child gets a card if it can be followed. */
  private receiveResult(event: WireEvent<'TOOL_CALL_RESULT'>): void {
    const { followBackground, cancelUrl } = this.options;
    const transcript = this.children.transcriptOfCall(event.toolCallId, event.subagentRunId);
    writeStreamed(event, transcript);
    const card = followBackground && toBackgroundCard(event, transcript, cancelUrl !== undefined);
    if (card) this.emit(card);
  }

  /** Usage is not sent per child, so it is all the stream's own. */
  private addUsage({ usage: entries }: WireEvent<'RUN_FINISHED' | 'RUN_ERROR'>): void {
    const usage = (this.usage = addUsage(this.usage, entries));
    if (usage) this.emit({ type: 'usage', ...this.root.address, key: 'thread', usage });
  }
}
