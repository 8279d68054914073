import { TransportError } from 'ngx-sortie';
import { isRefusal } from '../client/api';
import type { Feed } from '../client/feed';
import { isActive, type StoredRun } from '../client/wire';
import type { Card } from '../translate/card';
import { raiseInterrupts, readNodeTasks, readTasks } from '../translate/checkpoints';
import { BREAKPOINT } from '../content/interrupts';
import type { Scope } from '../translate/scope';
import type { Translation } from '../translate/translation';
import {
  isUnfinished,
  nodeOf,
  segmentOf,
  type WireCheckpoint,
  type WireTask,
} from '../wire/graph-events';
import { kindOf } from '../wire/messages';
import { TURN_KEY, type History } from './history';
import { locateCard } from './locate-card';

/** How many broken-off turns are looked into when a thread opens. The rest wait for `load()`. */
const MAX_TURNS_EXAMINED = 10;

const unavailable = (): TransportError =>
  new TransportError('The server does not give this transcript.', 'unavailable');

/** Brings transcripts in line with what the server has stored. */
export class Restorer {
  /** The checkpoints of the inline subgraphs that have been read. */
  private readonly inline = new Map<WireTask, WireCheckpoint>();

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
      scope.log.confirm(
        (node) => !checkpoint.tasks.some((task) => task.name === node && isUnfinished(task)),
      );
      scope.snapshot(checkpoint.values ?? {});
      readTasks(scope, checkpoint);
      for (const task of checkpoint.tasks) if (nodes.has(task.name)) scope.streams.track(task, []);
    });
    await this.readInline(scope, checkpoint, []);
  }

  /** Makes the pending interrupts those of a thread's checkpoint, each at the call that asked. */
  async readInterrupts(
    top: Scope,
    checkpoint: WireCheckpoint,
    run: StoredRun | undefined,
  ): Promise<void> {
    const interrupts = this.translation.interruptsOf(top);
    // A task lists its interrupt until it ends, even while the run that answered it goes on.
    const resumed = run?.status === 'success' ? undefined : run?.kwargs?.command?.resume;
    const answered = new Set(Object.keys(resumed ?? {}));
    const listed = new Set(
      checkpoint.tasks.flatMap((task) => task.interrupts ?? []).map(({ id }) => id),
    );
    const isAtBreakpoint =
      run?.status === 'success' && checkpoint.next.length > 0 && listed.size === 0;

    await interrupts.settle(async () => {
      this.apply(() => {
        interrupts.keep(() => true);
        raiseInterrupts(top, checkpoint, (id) => !answered.has(id) && !(isActive(run) && !resumed));
        if (isAtBreakpoint) top.raise([BREAKPOINT]);
        interrupts.dropUnconfirmed();
      });
      await this.descend(top, checkpoint);
    });
    this.feed.send();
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
      const namespace =
        card.namespace ?? (await locateCard(card, this.history, (job) => this.apply(job)));
      const checkpoint = namespace ? await this.history.state({ namespace }) : undefined;
      if (!checkpoint?.values?.messages?.length) throw unavailable();
      await this.read(card.scope, checkpoint);
      const hasEnded = card.status !== 'running' && card.status !== 'pending';
      if (hasEnded && checkpoint.created_at) {
        card.update({ endedAt: Date.parse(checkpoint.created_at) });
      }
      return checkpoint;
    } catch (error) {
      // A rejoined run may have brought it meanwhile.
      if (card.scope.log.entries.size > 0) return undefined;
      throw isRefusal(error) && !isDenial(error) ? unavailable() : error;
    }
  }

  /** An inline subgraph that has not ended keeps its messages in its own checkpoint. */
  private async readInline(
    scope: Scope,
    checkpoint: WireCheckpoint,
    path: readonly string[],
  ): Promise<void> {
    for (const task of checkpoint.tasks.filter(isUnfinished)) {
      if (!task.checkpoint || !scope.streams.takeAsInline(task, path)) continue;
      const below = [...path, segmentOf(task)];
      const inner = await this.history.state({ namespace: scope.namespaceAt(below) });
      this.inline.set(task, inner);
      const messages = inner.values?.messages ?? [];
      const start = messages.findLastIndex((message) => kindOf(message) === 'human');
      this.apply(() => {
        scope.log.writeInline(messages.slice(start + 1), undefined, nodeOf(below[0] ?? ''));
        readTasks(scope, inner, below);
      });
      await this.readInline(scope, inner, below);
    }
  }

  /** Loads the subagents that wait, down to the ones that asked. */
  private async descend(
    scope: Scope,
    checkpoint: WireCheckpoint,
    path: readonly string[] = [],
  ): Promise<void> {
    const isPending = (id = ''): boolean => this.translation.interruptsOf(scope).has(id);
    const loads = checkpoint.tasks.map(async (task) => {
      const pending = task.interrupts?.filter(({ id }) => isPending(id)) ?? [];
      if (pending.length === 0) return;
      const card = scope.streams.cardOf(task, path);
      // If it cannot be loaded, its interrupt still shows on its card.
      const inner = card ? await this.load(card).catch(() => undefined) : this.inline.get(task);
      if (!inner) return;
      const [owner, below] = card ? [card.scope, []] : [scope, [...path, segmentOf(task)]];
      this.apply(() => {
        // A child's checkpoint lists only the tasks whose node the root graph has too.
        owner.raise(pending);
        raiseInterrupts(owner, inner, isPending, below);
      });
      await this.descend(owner, inner, below);
    });
    await Promise.all(loads);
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
