import type { Interrupt } from '@ag-ui/core';
import type { AgentError } from 'ngx-sortie';
import { tanStackOf, type WireEvent } from '../wire/events';

/** What a run's events have said about its end, which only the close of its stream confirms. */
export class RunOutcome {
  /** `between` follows a model call that asked for tools: more may come, but need not. */
  phase: 'open' | 'between' | 'over' = 'open';
  error: AgentError | undefined;
  isCancelled = false;
  interrupts: readonly Interrupt[] = [];
  /** The calls that the server leaves to the page, where it lists them. */
  pendingCallIds: readonly string[] | undefined;
  /** The server's own id for the run, which a resume must name. */
  runId: string | undefined;

  private isFramed = false;
  private readonly children = new Set<string>();

  note(event: WireEvent): void {
    switch (event.type) {
      case 'RUN_FINISHED':
        return this.finish(event);
      case 'RUN_ERROR':
        this.error = {
          message: String(event.message || 'The run failed.'),
          code: event.code ?? 'run',
        };
        this.phase = 'over';
        return;
      case 'SUBAGENT_STARTED':
        this.children.add(event.subagentRunId);
        return this.reopen(event.parentToolCallId !== undefined && !event.parentSubagentRunId);
      case 'SUBAGENT_FINISHED':
      case 'SUBAGENT_ERROR':
        // A child that a server job runs alone has no RUN_* events around it.
        this.children.delete(event.subagentRunId);
        if (!this.isFramed && this.children.size === 0) this.phase = 'over';
        return;
      case 'RUN_STARTED':
        return this.reopen(true);
      case 'TEXT_MESSAGE_START':
      case 'REASONING_MESSAGE_CONTENT':
      case 'TOOL_CALL_START':
        return this.reopen(!event.subagentRunId);
      default:
    }
  }

  private reopen(isRootWork: boolean): void {
    this.isFramed ||= isRootWork;
    if (!this.error) this.phase = 'open';
  }

  private finish(event: WireEvent<'RUN_FINISHED'>): void {
    const { outcome } = event;
    const asksForTools = !outcome && tanStackOf(event)?.finishReason === 'tool_calls';
    this.isFramed = true;
    this.phase = asksForTools ? 'between' : 'over';
    this.runId = event.runId;
    if (outcome?.type === 'interrupt') this.interrupts = outcome.interrupts ?? [];
    if (outcome?.type === 'success') this.pendingCallIds = outcome.pendingToolCallIds;
    this.isCancelled ||= outcome?.type === 'cancelled';
  }
}
