import type { Message } from '@ag-ui/core';
import {
  isUnfinished,
  type AgentError,
  type SubagentEvent,
  type ToolResultData,
  type WorkStatus,
} from 'ngx-sortie';
import { toChildResult } from '../wire/content';
import type { WireEvent } from '../wire/events';
import { fieldsOf } from '../wire/json';
import type { Call, Emit, Ending } from './call';
import type { Transcript } from './transcript';

/** All that TanStack AI says of a child that was aborted. A timeout's reason comes with its call. */
const ABORTED = 'Stopped';

/** One dispatch. A child that a later call continues is a new dispatch with the same run id. */
export class Child {
  private current: WorkStatus = 'running';
  private interruptIds: readonly string[] | undefined;
  private hasResult = false;
  private endedAt: number | undefined;

  constructor(
    /** Its card's id. */
    readonly id: string,
    readonly start: WireEvent<'SUBAGENT_STARTED'>,
    private readonly emit: Emit,
    private readonly clock: () => number | undefined,
    readonly transcript: Transcript,
    /** The call whose place its card takes. */
    readonly call: Call | undefined = undefined,
  ) {}

  /** Where it stands. */
  get status(): WorkStatus {
    return this.current;
  }

  /** Goes on after an interrupt. */
  resume(): void {
    this.interruptIds = undefined;
    if (this.status !== 'running') this.update({ status: 'running' });
  }

  /** Ends it with a result, or suspends it. */
  finish({ outcome, result }: Partial<WireEvent<'SUBAGENT_FINISHED'>>): void {
    if (outcome?.type === 'suspended') {
      this.interruptIds = outcome.interruptIds;
      return this.settle('suspended');
    }
    this.transcript.settle('complete');
    const report = toChildResult(result) ?? this.transcript.steps.findLast((s) => s.text)?.text;
    this.hasResult = report !== undefined;
    this.update({ status: 'complete', result: report });
  }

  /** Ends it with an error. */
  fail({ message, code }: AgentError): void {
    this.transcript.settle('stopped');
    if (message === ABORTED) this.update({ status: 'stopped' });
    else this.update({ status: 'error', error: { message, code } });
  }

  /** Takes what only the result of its call says. That abbreviates a result it has given. */
  receiveAnswer({ status, result: answer, decision }: ToolResultData): void {
    const isError = status === 'error';
    if (status === 'stopped' || decision || (isError && answer === ABORTED)) {
      return this.settle('stopped');
    }
    if (isError && this.status !== 'error') {
      this.transcript.settle('stopped');
      this.update({ status: 'error', error: { message: String(answer) } });
    } else if (!isError && !this.hasResult && this.status !== 'error') {
      this.transcript.settle('complete');
      this.update({ status: 'complete', result: fieldsOf(answer)['result'] ?? answer });
    }
  }

  /** Ends it with the work around it. */
  settle(ending: Ending): void {
    if (!isUnfinished(this.status)) return;
    const status = ending === 'complete' ? 'stopped' : ending;
    this.transcript.settle(status);
    if (status !== this.status) this.update({ status });
  }

  /** Its messages, each with the card that a TanStack AI server needs to resume it. */
  toWire(): Message[] {
    const { subagentRunId, name, description, parentToolCallId, parentSubagentRunId, metadata } =
      this.start;
    const subagent = {
      ...{ name, description, parentToolCallId, parentSubagentRunId, metadata },
      status: this.wireStatus,
      interruptIds: this.interruptIds,
    };
    const tag = (message: Message, card: object = subagent): Message => ({
      ...message,
      subagentRunId,
      metadata: {
        ...message.metadata,
        tanstack: { ...message.metadata?.['tanstack'], subagent: card },
      },
    });
    const messages = this.transcript.toWire((message) => tag(message));
    if (messages.length > 0 || !metadata?.['tanstack']) return messages;
    return [tag({ id: this.id, role: 'assistant' }, { ...subagent, placeholder: true })];
  }

  private get wireStatus(): string {
    if (this.status === 'complete') return 'finished';
    return isUnfinished(this.status) ? this.status : 'error';
  }

  private update(change: Partial<SubagentEvent> & { status: WorkStatus }): void {
    this.current = change.status;
    if (!isUnfinished(this.status)) this.endedAt ??= this.clock();
    this.emit({ ...change, type: 'subagent', id: this.id, endedAt: this.endedAt });
  }
}
