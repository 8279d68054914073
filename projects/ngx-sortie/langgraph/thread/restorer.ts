import { TransportError } from 'ngx-sortie';
import { isRefusal } from '../client/api';
import type { Feed } from '../client/feed';
import { isActive, type StoredRun } from '../client/wire';
import type { Card } from '../translate/card';
import { raiseInterrupts, readNodeTasks, readTasks } from '../translate/checkpoints';
import { BREAKPOINT } from '../translate/interrupts';
import type { Scope } from '../translate/scope';
import type { Translation } from '../translate/translation';
import type { WireCheckpoint } from '../wire/graph-events';
import { kindOf } from '../wire/messages';
import { locateBatched } from './batched-streams';
import { TURN_KEY, type History } from './history';

/** How many broken-off turns are looked into when a thread opens. The rest wait for `load()`. */
const MAX_TURNS_EXAMINED = 10;

const unavailable = (): TransportError =>
  new TransportError('The server does not give this transcript.', 'unavailable');

/** Brings transcripts in line with what the server has stored. */
export class Restorer {
  constructor(
    private readonly translation: Translation,
    private readonly history: History,
    private readonly feed: Feed,
  ) {}

  /** Takes a checkpoint's messages and state, and what its tasks say of the latest calls. */
  async read(scope: Scope, checkpoint: WireCheckpoint, { skipNodes = false } = {}): Promise<void> {
    const { nodes } = this.translation;
    const lineage =
      nodes.size > 0 && !skipNodes
        ? await this.history.lineage(checkpoint, scope.card?.namespace)
        : [];
    this.apply(() => {
      readNodeTasks(scope, lineage, nodes);
      scope.snapshot(checkpoint.values ?? {});
      readTasks(scope, checkpoint);
      for (const task of checkpoint.tasks) if (nodes.has(task.name)) scope.streams.track(task, []);
    });
  }

  /** Makes the pending interrupts those of the root's checkpoint, each at the call that asked. */
  async readInterrupts(checkpoint: WireCheckpoint, run: StoredRun | undefined): Promise<void> {
    const { interrupts, root } = this.translation;
    // A task lists its interrupt until it ends, even while the run that answered it goes on.
    const resumed = run?.status === 'success' ? undefined : run?.kwargs?.command?.resume;
    const answered = new Set(Object.keys(resumed ?? {}));
    const listed = new Set(
      checkpoint.tasks.flatMap((task) => task.interrupts ?? []).map(({ id }) => id),
    );
    const isAtBreakpoint =
      run?.status === 'success' && checkpoint.next.length > 0 && listed.size === 0;

    this.apply(() => {
      interrupts.keep(() => true);
      raiseInterrupts(root, checkpoint, (id) => !answered.has(id) && !(isActive(run) && !resumed));
      if (isAtBreakpoint) root.raise([BREAKPOINT]);
      interrupts.dropUnconfirmed();
    });
    await this.descend(root, checkpoint);
  }

  /** Finds out which dispatches of broken-off turns failed, and which had finished. */
  async examineBrokenTurns(): Promise<void> {
    const { root } = this.translation;
    const broken = [...root.log.entries.values()].filter(({ calls }) =>
      calls.some(({ card, outcome }) => card && !card.namespace && outcome?.status === 'stopped'),
    );
    const examine = async (messageId: string): Promise<void> => {
      const metadata = { [TURN_KEY]: root.log.turnOf(messageId) };
      const last = await this.history.find(() => true, { metadata, limit: 1 });
      if (last) this.apply(() => readTasks(root, last));
    };
    await Promise.all(broken.slice(-MAX_TURNS_EXAMINED).map(({ data }) => examine(data.id)));
  }

  /** Fetches a subagent's transcript. */
  async load(card: Card): Promise<WireCheckpoint | undefined> {
    try {
      const namespace = card.namespace ?? (await this.locate(card));
      const checkpoint = namespace ? await this.history.state({ namespace }) : undefined;
      if (!checkpoint?.values?.messages?.length) throw unavailable();
      await this.read(card.scope, checkpoint);
      const hasEnded = card.status !== 'running' && card.status !== 'pending';
      if (hasEnded && checkpoint.created_at)
        card.update({ endedAt: Date.parse(checkpoint.created_at) });
      return checkpoint;
    } catch (error) {
      // A rejoined run may have brought it meanwhile.
      if (card.scope.log.entries.size > 0) return undefined;
      throw isRefusal(error) && !isDenial(error) ? unavailable() : error;
    }
  }

  /** Loads the subagents that wait, down to the ones that asked. */
  private async descend(scope: Scope, checkpoint: WireCheckpoint): Promise<void> {
    const waiting = checkpoint.tasks.filter((task) =>
      task.interrupts?.some(({ id = '' }) => this.translation.interrupts.has(id)),
    );
    const loads = waiting.map(async (task) => {
      const card = scope.streams.cardOf(task);
      // If it cannot be loaded, its interrupt still shows on its card.
      const inner = card && (await this.load(card).catch(() => undefined));
      if (!card || !inner) return;
      const isPending = (id = ''): boolean => this.translation.interrupts.has(id);
      this.apply(() => {
        // A child's checkpoint lists only the tasks whose node the root graph has too.
        card.scope.raise(task.interrupts?.filter(({ id }) => isPending(id)));
        raiseInterrupts(card.scope, inner, isPending);
      });
      await this.descend(card.scope, inner);
    });
    await Promise.all(loads);
  }

  /** Finds a subagent's namespace in the checkpoint that its parent dispatched it from. */
  private async locate(card: Card): Promise<string | undefined> {
    const { parent } = card;
    const messageId = card.call?.messageId ?? '';
    const ranItsRound = (checkpoint: WireCheckpoint): boolean => {
      const latest = checkpoint.values?.messages?.findLast((each) => kindOf(each) === 'ai');
      const runsTools = checkpoint.tasks.some(
        (task) => task.path?.[0] === '__pregel_push' || task.name === 'tools',
      );
      // Other rounds on the way are read too, which saves their cards the search.
      if (runsTools) this.apply(() => readTasks(parent, checkpoint));
      return runsTools && latest?.id === messageId;
    };
    const namespace = parent.card?.namespace;
    const checkpoint = await this.history.find(ranItsRound, {
      namespace,
      turn: parent.card ? undefined : parent.log.turnOf(messageId),
    });
    const [task, ...others] = checkpoint?.tasks ?? [];
    if (!card.namespace && task && others.length === 0) {
      const calls = parent.log.entries.get(messageId)?.calls ?? [];
      await locateBatched(parent, task, calls, this.history);
    }
    return card.namespace;
  }

  private apply(job: () => void): void {
    this.feed.signal.throwIfAborted();
    this.translation.restoring(job);
    this.feed.send();
  }
}

/** Whether it is about who is asking, which signing in again can mend. */
function isDenial(error: unknown): boolean {
  return error instanceof Error && 'status' in error && error.status === 401;
}
