import { TransportError } from 'ngx-sortie';
import { unlessRefused, type Api } from '../client/api';
import { roleOf } from '../translate/content';
import type { WireCheckpoint } from '../wire/graph-events';
import type { History } from './history';

/** The key in a thread's metadata. */
const KEY = 'sortie_branches';

/** Listing branches from checkpoints would download the whole history, so they are noted as made. */
interface StoredBranches {
  readonly version: 1;
  /** The ids of user messages that follow the same message, oldest first. */
  readonly groups: readonly (readonly string[])[];
  /** By message id, the checkpoint at which its branch was last left. */
  readonly heads: Readonly<Record<string, string>>;
}

const idsIn = ({ values }: WireCheckpoint): string[] =>
  (values?.messages ?? []).map(({ id }) => id ?? '');

/** The versions of a thread's turns, and the checkpoints that they end at. */
export class Branches {
  private stored: StoredBranches = { version: 1, groups: [], heads: {} };

  constructor(private readonly api: Api) {}

  get groups(): StoredBranches['groups'] {
    return this.stored.groups;
  }

  async load({ threadId }: History, signal: AbortSignal): Promise<void> {
    const { threads } = this.api;
    // Only a search can leave out the thread's whole state.
    const found = await unlessRefused(
      threads.search({ ids: [threadId], select: ['thread_id', 'metadata'], limit: 1, signal }),
      async () => [await threads.get(threadId, { signal })],
    );
    const metadata: { [KEY]?: StoredBranches; [key: string]: unknown } =
      found.find((each) => each.thread_id === threadId)?.metadata ?? {};
    if (metadata[KEY]?.version === 1) this.stored = metadata[KEY];
  }

  /** The last checkpoint that ends with this message, or the first of all for `null`. */
  async checkpointAfter(
    history: History,
    messageId: string | null,
    turn?: string,
  ): Promise<WireCheckpoint> {
    const endsWithIt = ({ values }: WireCheckpoint): boolean =>
      (values?.messages?.findLast(roleOf)?.id ?? null) === messageId;
    const first = messageId === null ? { metadata: { step: -1 } } : { turn };
    const checkpoint = await history.find(endsWithIt, { ...first, limit: 1 });
    if (checkpoint) return checkpoint;
    throw new TransportError(
      'The server has no checkpoint to go on from at this message.',
      'unavailable',
    );
  }

  /** The last checkpoint of the branch that holds this message, and whether it is the thread's latest. */
  async head(
    history: History,
    messageId: string,
  ): Promise<{ head: WireCheckpoint; isLatest: boolean }> {
    const latest = await history.state();
    if (idsIn(latest).includes(messageId)) return { head: latest, isLatest: true };
    const id = this.stored.heads[messageId];
    if (!id) throw new TransportError('The server no longer has this branch.', 'unavailable');
    return { head: await history.state({ id }), isLatest: false };
  }

  /** Notes where the latest branch ends, before a run elsewhere, and any new version of a turn. */
  async leave(
    history: History,
    versions: readonly string[],
    shownHead: string | undefined,
  ): Promise<void> {
    await this.load(history, this.api.lifetime);
    const latest = await history.state();
    const [old, added] = versions;
    const groups = this.stored.groups.filter((ids) => !ids.includes(old ?? ''));
    const group = this.stored.groups.find((ids) => ids.includes(old ?? '')) ?? [];
    if (added) groups.push([...new Set([...group, ...versions])]);

    const heads = { ...this.stored.heads };
    if (old && shownHead) heads[old] = shownHead;
    const onLatest = new Set(idsIn(latest));
    for (const id of groups.flat())
      if (onLatest.has(id)) heads[id] = latest.checkpoint?.checkpoint_id ?? '';

    this.stored = { version: 1, groups, heads };
    await this.api.threads.update(history.threadId, {
      metadata: { [KEY]: this.stored },
      returnMinimal: true,
      signal: this.api.lifetime,
    });
  }
}
