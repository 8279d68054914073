import type { Interrupt, Message, ToolCall } from '@ag-ui/core';
import type { WireEvent } from '../../wire/events';
import { fieldsOf, isRecord, jsonOrText } from '../../wire/json';
import { CARRIER, type GraphMetadata } from './metadata';

/** How ag-ui-langgraph raises an interrupt by default. */
const GRAPH_INTERRUPT = 'on_interrupt';
/** The call by which ADK asks to confirm another call. */
const ADK_REQUEST = 'adk_request_confirmation';
/** Agent Framework follows this event with a call that repeats its interrupt for older clients. */
const APPROVAL_REQUEST = 'function_approval_request';
const REPEATING_CALL = 'confirm_changes';

/** Whether a custom event bears on an interrupt, and so has to be stored. */
export function isSignal({ name }: WireEvent<'CUSTOM'>): boolean {
  return name === GRAPH_INTERRUPT || name === APPROVAL_REQUEST;
}

/** Finds the interrupts that servers raise in their own ways, and hides the calls that carry them. */
export class VendorSignals {
  private interrupts: Interrupt[] = [];
  /** The arguments of each call that only carries a request. */
  private readonly carriers = new Map<string, string>();
  private expectsRepeat = false;

  /** The interrupts of this run that came outside its outcome. */
  get raised(): readonly Interrupt[] {
    return this.interrupts;
  }

  /** Forgets the last run's interrupts. Its carriers stay hidden, since snapshots repeat them. */
  beginRun(): void {
    this.interrupts = [];
    this.expectsRepeat = false;
  }

  /** Returns what is left of an event for the transcript. */
  filter(event: WireEvent): WireEvent | undefined {
    switch (event.type) {
      case 'CUSTOM':
        this.expectsRepeat ||= event.name === APPROVAL_REQUEST;
        if (event.name === GRAPH_INTERRUPT) this.raiseGraphInterrupt(event);
        return event;
      case 'TOOL_CALL_START': {
        const { toolCallId, toolCallName: name } = event;
        if (name !== ADK_REQUEST && !(name === REPEATING_CALL && this.expectsRepeat)) return event;
        return void this.carriers.set(toolCallId, '');
      }
      case 'TOOL_CALL_ARGS': {
        const json = this.carriers.get(event.toolCallId);
        if (json === undefined) return event;
        this.carriers.set(event.toolCallId, json + event.delta);
        // Not at its end, which ADK sends after the waiting call's result.
        return void this.raiseConfirmation(event);
      }
      case 'TOOL_CALL_END':
        return this.carriers.has(event.toolCallId) ? undefined : event;
      case 'TOOL_CALL_RESULT': {
        // ADK gives the waiting call a result that only says that it waits.
        const isWaiting = this.interrupts.some(({ toolCallId }) => toolCallId === event.toolCallId);
        return isWaiting || this.carriers.has(event.toolCallId) ? undefined : event;
      }
      case 'MESSAGES_SNAPSHOT':
        return { ...event, messages: event.messages.map((each) => this.withoutCarriers(each)) };
      case 'RUN_FINISHED':
        return this.withConfirmations(event);
      default:
        return event;
    }
  }

  private raiseGraphInterrupt({ value, rawEvent, subagentRunId }: WireEvent<'CUSTOM'>): void {
    const given: unknown = isRecord(rawEvent) ? rawEvent['id'] : undefined;
    const id = typeof given === 'string' ? given : undefined;
    const raw = typeof value === 'string' ? jsonOrText(value) : value;
    const langgraph: GraphMetadata = { raw, legacy: { id } };
    this.interrupts.push({
      id: id ?? `interrupt:${this.interrupts.length}`,
      reason: 'langgraph:interrupt',
      subagentRunId,
      metadata: { langgraph },
    });
  }

  private raiseConfirmation({ toolCallId: id, subagentRunId }: WireEvent<'TOOL_CALL_ARGS'>): void {
    const json = this.carriers.get(id) ?? '';
    const { originalFunctionCall: call, toolConfirmation: request } = fieldsOf(json);
    if (!isRecord(call) || this.interrupts.some((each) => each.id === id)) return;
    const message = isRecord(request) && request['hint'] ? String(request['hint']) : undefined;
    const toolCallId = String(call['id']);
    const carrier: ToolCall = {
      id,
      type: 'function',
      function: { name: ADK_REQUEST, arguments: json },
    };
    const metadata = { [CARRIER]: carrier };
    this.interrupts.push({
      id,
      reason: 'confirmation',
      toolCallId,
      message,
      subagentRunId,
      metadata,
    });
  }

  /** ADK's own interrupt names the carrier, and not the call that waits. */
  private withConfirmations(event: WireEvent<'RUN_FINISHED'>): WireEvent {
    if (event.outcome?.type !== 'interrupt') return event;
    const interrupts = (event.outcome.interrupts ?? []).map((interrupt) => {
      const found = this.interrupts.find(({ id }) => id === interrupt.toolCallId);
      return found
        ? { ...interrupt, toolCallId: found.toolCallId, metadata: found.metadata }
        : interrupt;
    });
    return { ...event, outcome: { ...event.outcome, interrupts } };
  }

  private withoutCarriers(message: Message): Message {
    if (message.role !== 'assistant' || !message.toolCalls) return message;
    return { ...message, toolCalls: message.toolCalls.filter(({ id }) => !this.carriers.has(id)) };
  }
}
