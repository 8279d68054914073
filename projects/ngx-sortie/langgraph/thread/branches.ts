import { TransportError } from 'ngx-sortie';
import type { StoredThread } from '../requests/api';
import { idOf, type History } from '../requests/history';
import { isRecord, messagesIn, type WireCheckpoint } from '../wire/graph-events';
import { idAt } from '../wire/messages';
import { TURN_KEY } from '../wire/runs';
import type { NoteStore } from './note-store';

/** Version 1 of the branches stands under this key in the thread's own metadata. */
const VERSION_1_KEY = 'sortie_branches';

interface Version1 {
  readonly version: 1;
  readonly groups: readonly (readonly string[])[];
  readonly heads: Readonly<Record<string, string>>;
}

/** A user's message that is a later version of another. It is noted under `version:ID`. */
interface VersionNote {
  /** The first version. */
  readonly of: string;
  readonly order: number;
}

/**
 * Where the branch of a version was last left, noted under `head:ID`: a checkpoint's id, or the
 * turn that began just after that checkpoint.
 */
export type Head = string | { readonly before: string };

/** The versions of a thread's turns. Listing them from its checkpoints would download them all. */
export class Branches {
  private released: Version1 = { version: 1, groups: [], heads: {} };

  constructor(
    private readonly notes: NoteStore,
    private readonly messagesKey: string,
  ) {}

  /** The ids of user messages that are versions of one another, oldest first. */
  get groups(): string[][] {
    const groups = new Map(this.released.groups.map((ids) => [ids[0], [...ids]]));
    const versions = Object.entries(this.notes.all).flatMap(([key, note]) =>
      key.startsWith('version:') && isVersionNote(note) ? { ...note, id: key.slice(8) } : [],
    );
    for (const { of, id } of versions.sort((a, b) => a.order - b.order)) {
      groups.set(of, [...(groups.get(of) ?? [of]), id]);
    }
    return [...groups.values()];
  }

  get hasUnsaved(): boolean {
    return this.notes.unsavedKeys.some((key) => /^(version|head):/.test(key));
  }

  load(thread: StoredThread | undefined): void {
    const metadata: { [VERSION_1_KEY]?: Version1; [key: string]: unknown } = thread?.metadata ?? {};
    if (metadata[VERSION_1_KEY]?.version === 1) this.released = metadata[VERSION_1_KEY];
  }

  idsIn({ values }: WireCheckpoint): string[] {
    return messagesIn(values?.[this.messagesKey]).map(idAt);
  }

  /** The last checkpoint of a branch that was left. */
  async findHead(history: History, messageId: string): Promise<WireCheckpoint> {
    const head = this.notes.all[`head:${messageId}`] ?? this.released.heads[messageId];
    if (typeof head === 'string') return history.get(head);
    const metadata = isRecord(head) && { [TURN_KEY]: head['before'], source: 'input' };
    const next = metadata && (await history.find({ metadata }));
    const found = await history.find({ before: next ? idOf(next) : undefined }, (each) =>
      this.idsIn(each).includes(messageId),
    );
    if (!found) throw new TransportError('The server no longer has this branch.', 'unavailable');
    return found;
  }

  /** Notes a new version of a message. */
  add(replaced: string, added: string): void {
    const group = this.groups.find((ids) => ids.includes(replaced)) ?? [replaced];
    const note: VersionNote = { of: group[0] ?? replaced, order: group.length };
    if (!group.includes(added)) this.notes.add({ [`version:${added}`]: note });
  }

  /** Notes where the branch that holds these messages ends. */
  leave(messageIds: readonly string[], head: Head): void {
    const versions = new Set(this.groups.flat());
    for (const id of messageIds) if (versions.has(id)) this.notes.add({ [`head:${id}`]: head });
  }
}

function isVersionNote(note: unknown): note is VersionNote {
  return isRecord(note) && typeof note['of'] === 'string';
}
