import type { State, WorkStatus } from 'ngx-sortie';
import type { Card } from './card';
import type { Outcome } from '../content/tool-result';

/** A task as the parent's state records it. */
interface TaskRecord {
  readonly status?: string;
}

const FINAL_STATUSES: Readonly<Record<string, WorkStatus>> = {
  success: 'complete',
  error: 'error',
  timeout: 'error',
  cancelled: 'stopped',
  interrupted: 'stopped',
};

/** The status of a card whose run or task has this one. */
export function statusOfRun(status: string | undefined): WorkStatus {
  return FINAL_STATUSES[status ?? ''] ?? 'running';
}

/** A task's id is also the id of its thread. */
function taskIdIn({ status, text = '' }: Outcome): string | undefined {
  return status === 'complete'
    ? /^(?:Launched|Updated) .*task_?id: (\S+)/i.exec(text)?.[1]
    : undefined;
}

/** Deep Agents' subagents that run on a thread of their own. */
export class BackgroundTasks {
  private readonly byTaskId = new Map<string, Card>();
  /** Those whose thread cannot be read, so that the parent's record is all there is. */
  private readonly unreachable = new Set<Card>();
  private records: Readonly<Record<string, TaskRecord | undefined>> = {};

  constructor(private readonly isRestoring: () => boolean) {}

  /** Restored ones, which stay `pending` until their own thread has been asked. */
  get unresolved(): Card[] {
    return [...this.byTaskId.values()].filter((card) => card.status === 'pending');
  }

  /** Says whether the call really started a task. */
  launch(card: Card, outcome: Outcome): boolean {
    card.threadId = taskIdIn(outcome);
    if (!card.threadId) return false;
    this.byTaskId.set(card.threadId, card);
    this.relaunch(outcome);
    return true;
  }

  relaunch(outcome: Outcome): void {
    if (!this.isRestoring()) {
      this.byTaskId.get(taskIdIn(outcome) ?? '')?.update({ status: 'running' });
    }
  }

  observe(state: State): void {
    const records = state['asyncTasks'] ?? state['async_tasks'];
    if (typeof records === 'object') this.records = { ...this.records, ...records };
    for (const card of this.unreachable) this.trustParent(card);
  }

  /** From now on, takes this card's status from the parent's record. */
  trustParent(card: Card): void {
    this.unreachable.add(card);
    const status = statusOfRun(this.records[card.threadId ?? '']?.status);
    if (status !== card.status) card.update({ status });
  }
}
