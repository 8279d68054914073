import { TransportError } from 'ngx-sortie';
import { unlessRefused, type Api } from '../client/api';
import type { WireCheckpoint } from '../wire/graph-events';
import { idAt } from '../wire/messages';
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

const idsIn = ({ values }: WireCheckpoint): string[] => (values?.messages ?? []).map(idAt);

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
      threads.search({ ids: [threadId], select: ['thread_id', 'metadata'], limit: 1 }, signal),
      async () => [await threads.get(threadId, signal)],
    );
    const metadata: { [KEY]?: StoredBranches; [key: string]: unknown } =
      found.find((each) => each.thread_id === threadId)?.metadata ?? {};
    if (metadata[KEY]?.version === 1) this.stored = metadata[KEY];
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

  /**
   * Notes where the latest branch ends, before a run elsewhere. `replaced` is the message that is
   * about to get another version, on the branch that ends at `shownHead` if not on the latest.
   */
  async leave(
    history: History,
    latest: WireCheckpoint,
    replaced?: string,
    shownHead?: string,
  ): Promise<void> {
    await this.load(history, this.api.lifetime);
    const heads = { ...this.stored.heads, ...(replaced && shownHead && { [replaced]: shownHead }) };
    const versions = new Set([...this.stored.groups.flat(), replaced]);
    for (const id of idsIn(latest)) {
      if (versions.has(id)) heads[id] = latest.checkpoint?.checkpoint_id ?? '';
    }
    await this.save(history, { ...this.stored, heads });
  }

  /** Notes a new version of a message, once the server has accepted it. */
  add(history: History, replaced: string, added: string): Promise<void> {
    const { groups } = this.stored;
    const group = groups.find((ids) => ids.includes(replaced)) ?? [replaced];
    const others = groups.filter((ids) => ids !== group);
    return this.save(history, {
      ...this.stored,
      groups: [...others, [...new Set([...group, added])]],
    });
  }

  private async save({ threadId }: History, stored: StoredBranches): Promise<void> {
    this.stored = stored;
    const { threads, lifetime: signal } = this.api;
    await threads.update(threadId, { [KEY]: stored }, signal);
  }
}
