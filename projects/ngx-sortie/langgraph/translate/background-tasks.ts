import type { WorkStatus } from 'ngx-sortie';
import { isRecord } from '../wire/graph-events';
import type { Call, Source } from './calls';
import type { Card, Cards } from './cards';
import type { Context } from './context';
import { UPDATE_BACKGROUND } from './dispatch-tools';
import type { Transcript } from './transcript';

const FINAL_STATUSES: Readonly<Record<string, WorkStatus>> = {
  success: 'complete',
  error: 'error',
  timeout: 'error',
  cancelled: 'stopped',
  interrupted: 'stopped',
};

/** The last resort, for a task that the state has no record of. */
const TASK_ID_IN_WORDS = /^(?:Launched|Updated) .*task_?id: (\S+)/i;

/** The status of a card whose run or task has this one. */
export function statusOfRun(status: unknown): WorkStatus {
  return FINAL_STATUSES[String(status)] ?? 'running';
}

function recordsIn({ state }: Transcript): Readonly<Record<string, unknown>> {
  const records = state.values['asyncTasks'] ?? state.values['async_tasks'];
  return isRecord(records) ? records : {};
}

/** Deep Agents' subagents that run on a thread of their own. A task's id is that of its thread. */
export class BackgroundTasks {
  private readonly tasks = new Map<string, { readonly card: Card; readonly parent: Transcript }>();
  /** The last status told of each task whose own thread cannot be read. */
  private readonly unreachable = new Map<string, WorkStatus | undefined>();

  constructor(
    private readonly context: Context,
    private readonly cards: Cards,
  ) {}

  threadOf(subagentId: string): string | undefined {
    return [...this.tasks].find(([, { card }]) => card.id === subagentId)?.[0];
  }

  /** Takes the result of any call. Says whether it started a task. */
  receive(call: Call, parent: Transcript, source: Source): boolean {
    const { card, args = {} } = call;
    if (call.outcome?.status !== 'complete') return false;
    if (call.name === UPDATE_BACKGROUND && source === 'stream') {
      const updated = this.tasks.get(String(args['taskId'] ?? args['task_id']));
      if (updated) this.cards.update(updated.card, { status: 'running' });
    }
    if (!card?.background) return false;

    const threadId = this.findTaskId(call, parent, source);
    if (!threadId) return false;
    this.tasks.set(threadId, { card, parent });
    // A restored task stays pending until its own thread has been asked.
    if (source === 'store') this.context.need({ type: 'task', subagentId: card.id });
    else this.cards.update(card, { status: 'running' });
    return true;
  }

  /** From now on, takes this card's status from the parent's record. */
  trustParent(subagentId: string): void {
    const threadId = this.threadOf(subagentId);
    if (threadId && !this.unreachable.has(threadId)) this.unreachable.set(threadId, undefined);
  }

  /** Tells the store of changes in the records of unreachable tasks. */
  publish(): void {
    for (const [threadId, told] of this.unreachable) {
      const task = this.tasks.get(threadId);
      const record = task && recordsIn(task.parent)[threadId];
      const status = statusOfRun(isRecord(record) && record['status']);
      if (task && status !== told) this.cards.update(task.card, { status });
      this.unreachable.set(threadId, status);
    }
  }

  private findTaskId(call: Call, parent: Transcript, source: Source): string | undefined {
    const text = call.outcome?.text ?? '';
    const ids = Object.keys(recordsIn(parent));
    const known = ids.find((id) => text.includes(id)) ?? parent.calls.noteOf(call)?.threadId;
    if (known) return known;
    // A launch writes its record together with its result.
    const [added, ...others] = ids.filter((id) => !this.tasks.has(id));
    if (!added || others.length > 0 || source === 'store') return TASK_ID_IN_WORDS.exec(text)?.[1];
    parent.calls.note(call, { threadId: added });
    return added;
  }
}
