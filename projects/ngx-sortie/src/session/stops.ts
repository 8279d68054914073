import type { AgentError } from '../model/values';
import type { SubagentNode } from '../state/subagent-node';
import type { ThreadNode } from '../state/thread-node';
import { isUnfinished } from '../state/work-status';
import { isConnectionError, toAgentError } from '../transport/errors';
import type { AgentEvent } from '../transport/events';
import type { EventReader } from './event-reader';
import { requestOf, type Input, type Phase } from './phase';
import type { Recovery } from './recovery';
import type { ThreadRecords } from './thread-records';

const RUN = 'stop';
const SUBAGENT = 'stop-subagent/';

/** What a Stop was meant for. With neither field, it is a run that had not been accepted yet. */
interface Target {
  readonly runId?: string;
  /** The ids of the interrupts that a suspended run waited for. */
  readonly interrupts?: string;
}

/** What Stops need of their session. */
export interface StopsHost {
  readonly thread: ThreadNode;
  readonly recovery: Recovery;
  dispatch(input: Input): void;
  receive(event: AgentEvent): void;
}

/** Delivers Stops to the server, and remembers each until it has arrived. */
export class Stops {
  /** The cards of a run whose Stop has not arrived. */
  private unconfirmed: readonly SubagentNode[] = [];

  constructor(
    private readonly records: ThreadRecords,
    private readonly reader: EventReader,
    private readonly host: StopsHost,
  ) {}

  /** Stops the run of this phase. Call it before the run's work is marked as stopped. */
  async stopRun(phase: Phase): Promise<void> {
    const { host } = this;
    const working = host.thread.allSubagents.filter(
      (card) => isUnfinished(card.status()) && !card.lineage.some((each) => each.isBackground),
    );
    const error = await this.deliver(RUN, requestOf(phase) ? {} : this.target());
    if (error) {
      this.unconfirmed = [...this.unconfirmed, ...working];
      working.forEach((card) => this.markUnconfirmed(card));
      return host.dispatch({ type: 'failed', error, retry: { type: 'restore' } });
    }
    for (const card of this.unconfirmed) {
      const { id } = card;
      if (card.status() === 'unknown') host.receive({ type: 'subagent', id, status: 'stopped' });
    }
    this.unconfirmed = [];
  }

  /** Stops one subagent alone. Its card shows any failure. */
  async stopSubagent(card: SubagentNode): Promise<void> {
    this.host.receive({ type: 'subagent-stopped', id: card.id });
    await this.deliverTo(card);
  }

  /** Sends again the Stops for subagents that did not arrive. */
  repeatForSubagents(): void {
    for (const [name, id] of this.records.all<string>(SUBAGENT)) {
      const card = this.host.thread.subagent(id);
      if (!card || card.status() === 'stopped') continue;
      if (card.status() === 'unknown' || isUnfinished(card.status())) void this.repeatFor(card);
      else this.records.set(name, undefined);
    }
  }

  /** Whether a Stop that did not arrive was meant for what the thread is doing now. */
  takeLateStop(): boolean {
    const meant = this.records.get<Target>(RUN);
    this.forgetRun();
    if (!meant) return false;
    const { runId, interrupts } = this.target();
    if (meant.interrupts) return meant.interrupts === interrupts;
    return runId !== undefined && (meant.runId ?? runId) === runId;
  }

  /** A new run has begun, so no Stop for an earlier one applies any more. */
  forgetRun(): void {
    this.records.set(RUN, undefined);
  }

  private async repeatFor(card: SubagentNode): Promise<void> {
    if (!(await this.deliverTo(card))) return;
    const { id, isBackground } = card;
    // A background task may have finished in the meantime, so it is followed to learn how it ended.
    this.host.receive(
      isBackground ? { type: 'subagent', id, status: 'running' } : { type: 'subagent-stopped', id },
    );
  }

  private async deliverTo(card: SubagentNode): Promise<boolean> {
    const error = await this.deliver(SUBAGENT + card.id, card.id, card.id);
    if (error) this.markUnconfirmed(card);
    if (error?.code === 'stop-pending') this.host.recovery.noteUnreachable();
    card.error.set(error ?? null);
    return !error;
  }

  private target(): Target {
    const { runId, pending } = this.host.thread;
    if (runId !== undefined || !pending.holdsUpRun) return { runId };
    return { interrupts: pending.data.map(({ id }) => id).join() };
  }

  private markUnconfirmed(card: SubagentNode): void {
    if (card.status() !== 'stopped') return;
    this.host.receive({ type: 'subagent-stopped', id: card.id, isUnconfirmed: true });
  }

  /** Resolves to the failure, if there was one. */
  private async deliver(name: string, record: unknown, id?: string): Promise<AgentError | null> {
    // Written first, so that a reload in the next moment does not lose it.
    this.records.set(name, record);
    let failure: AgentError | null = null;
    try {
      // No needless wait, or a run that starts in this tick would be the one stopped.
      const connection = this.reader.connect();
      await ('then' in connection ? await connection : connection).stop?.(id);
    } catch (cause) {
      const error = toAgentError(cause);
      if (isConnectionError(error) && this.reader.canRecover) {
        return {
          message: `Stop has not arrived yet. ${error.message}`,
          code: 'stop-pending',
          cause,
        };
      }
      const message = `The server was not stopped and may still be working. ${error.message}`;
      failure = { message, code: 'stop-failed', status: error.status, cause };
    }
    if (this.records.get(name) === record) this.records.set(name, undefined);
    return failure;
  }
}
