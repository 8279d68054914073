import type { AgUiOptions } from '../options';
import type { BufferedStore } from './buffered-store';
import { bodyPrefix, headerKey } from './records';
import { isWebStorage } from './thread-store';
import { Version1Threads } from './version-1';

/**
 * Brings threads of format 1 into the current store. Those that had a `storageKey` all come to the
 * owner of that name. The others could be anybody's, so each comes only when it is opened.
 */
export class Migration {
  private readonly owned: Version1Threads | undefined;
  private readonly unowned: Version1Threads | undefined;
  /** Whether the store outlasts the tab, so that an original is no longer needed. */
  private readonly isLasting: boolean;
  private all: Promise<void> | undefined;

  constructor(
    private readonly store: BufferedStore,
    { url, storage, storageKey }: AgUiOptions,
    owner: string | null,
  ) {
    const source = isWebStorage(storage) ? storage : undefined;
    const open = (name: string | null | undefined): Version1Threads | undefined =>
      name && storage !== null ? new Version1Threads(name, source) : undefined;
    this.owned = open(storageKey ?? owner ?? (source && url));
    this.unowned = storageKey === undefined ? open(url) : undefined;
    this.isLasting = owner !== null || storage !== undefined;
  }

  /** Moves the owner's threads, once. */
  moveOwned(): Promise<void> {
    return (this.all ??= this.moveAll());
  }

  /** Moves a thread that had no owner, if there is one with this id. */
  async moveUnowned(id: string): Promise<void> {
    if (this.unowned) await this.move(id, this.unowned);
  }

  /** Deletes what is left of a thread in format 1, so that it does not come back. */
  async remove(id: string): Promise<void> {
    await this.owned?.remove(id);
    await this.unowned?.remove(id);
  }

  private async moveAll(): Promise<void> {
    const { owned } = this;
    if (!owned) return;
    // One that cannot be moved stays where it is, and must not hold up the others.
    for (const id of await owned.ids()) await this.move(id, owned).catch(() => undefined);
  }

  private async move(id: string, source: Version1Threads): Promise<void> {
    const { store } = this;
    const records = await source.convert(id);
    if (Object.keys(records).length === 0) return;
    // An earlier copy may have gone on since.
    const present = { ...(await store.read(headerKey(id))), ...(await store.read(bodyPrefix(id))) };
    await store.write(id, { ...records, ...present });
    if (this.isLasting && !store.failureOf(id)) await source.remove(id);
  }
}
