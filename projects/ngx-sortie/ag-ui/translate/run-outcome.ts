import type { Interrupt } from '@ag-ui/core';
import type { AgentError } from 'ngx-sortie';
import { tanStackOf, type WireEvent } from '../wire/events';

/** What a run's events have said about its end, which only the close of its stream confirms. */
export interface RunOutcome {
  /** `between` follows a model call that asked for tools: more may come, but need not. */
  readonly phase: 'open' | 'between' | 'over';
  readonly error?: AgentError;
  readonly isCancelled?: boolean;
  readonly interrupts: readonly Interrupt[];
  /** The calls that the server leaves to the page, where it lists them. */
  readonly pendingCallIds?: readonly string[];
  /** The server's own id for the run, which a resume must name. */
  readonly runId?: string;
}

const OPEN: RunOutcome = { phase: 'open', interrupts: [] };

/** Follows a stream's events to learn how its run ends. */
export class OutcomeReader {
  private current = OPEN;
  private isFramed = false;
  private readonly children = new Set<string>();

  /** The outcome so far. */
  get outcome(): RunOutcome {
    return this.current;
  }

  /** Takes the next event. */
  note(event: WireEvent): void {
    switch (event.type) {
      case 'RUN_FINISHED':
        return this.finish(event);
      case 'RUN_ERROR': {
        const message = String(event.message || 'The run failed.');
        return this.update({ phase: 'over', error: { message, code: event.code ?? 'run' } });
      }
      case 'SUBAGENT_STARTED':
        this.children.add(event.subagentRunId);
        return this.reopen(event.parentToolCallId !== undefined && !event.parentSubagentRunId);
      case 'SUBAGENT_FINISHED':
      case 'SUBAGENT_ERROR':
        // A child that a server job runs alone has no RUN_* events around it.
        this.children.delete(event.subagentRunId);
        if (!this.isFramed && this.children.size === 0) this.update({ phase: 'over' });
        return;
      case 'RUN_STARTED':
        // A stream can carry several runs, and the last one's ending counts.
        this.current = OPEN;
        return this.reopen(true);
      case 'TEXT_MESSAGE_START':
      case 'REASONING_MESSAGE_START':
      case 'TOOL_CALL_START':
        return this.reopen(!event.subagentRunId);
      default:
    }
  }

  private reopen(isRootWork: boolean): void {
    this.isFramed ||= isRootWork;
    if (!this.current.error) this.update({ phase: 'open' });
  }

  private finish(event: WireEvent<'RUN_FINISHED'>): void {
    const { outcome, runId } = event;
    const asksForTools = !outcome && tanStackOf(event)?.finishReason === 'tool_calls';
    this.isFramed = true;
    this.update({ phase: asksForTools ? 'between' : 'over', runId });
    if (outcome?.type === 'interrupt') this.update({ interrupts: outcome.interrupts ?? [] });
    if (outcome?.type === 'success') this.update({ pendingCallIds: outcome.pendingToolCallIds });
    if (outcome?.type === 'cancelled') this.update({ isCancelled: true });
  }

  private update(change: Partial<RunOutcome>): void {
    this.current = { ...this.current, ...change };
  }
}
