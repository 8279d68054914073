import { v5 as uuid } from 'uuid';
import type { Api, StoredThread } from '../requests/api';
import type { NoteRecords } from '../translate/notes';

/** The metadata key that marks a thread of notes, and holds the version of their format. */
const MARK = 'sortie_notes';
const VERSION = 1;
const ID_NAMESPACE = '6f1d3c52-8a47-4b0e-9d35-2c7e5a90b814';
/** How long notes gather before they are sent, in milliseconds. */
const SAVE_DELAY = 1000;

/** The id of the thread that holds this one's notes. */
export function notesIdOf(threadId: string): string {
  return uuid(threadId, ID_NAMESPACE);
}

/**
 * Keeps a thread's notes in the metadata of an empty thread beside it, which has the same owner.
 * The thread's own metadata would not do: the Python server repeats it in every token, and the JS
 * server answers each change with the whole state.
 */
export class NoteStore {
  readonly id: string;

  private readonly records: Record<string, unknown> = {};
  private unsaved: Record<string, unknown> = {};
  private exists = false;
  private saving: Promise<unknown> = Promise.resolve();
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly api: Api,
    private readonly threadId: string,
  ) {
    this.id = notesIdOf(threadId);
  }

  get all(): NoteRecords {
    return this.records;
  }

  /** The keys of the notes that have not been sent. */
  get unsavedKeys(): string[] {
    return Object.keys(this.unsaved);
  }

  /** Takes the thread of notes, as the server gave it. */
  load(thread: StoredThread | undefined): void {
    const metadata: { [MARK]?: { version?: number }; [key: string]: unknown } =
      thread?.metadata ?? {};
    this.exists ||= thread !== undefined;
    if (metadata[MARK]?.version === VERSION) Object.assign(this.records, metadata, this.unsaved);
  }

  /** Each note has a key of its own, so that two tabs do not overwrite each other's. */
  add(records: NoteRecords): void {
    if (Object.keys(records).length === 0) return;
    Object.assign(this.records, records);
    Object.assign(this.unsaved, records);
    // A failure leaves them unsaved, and whoever next waits for `save` hears of it.
    this.timer ??= setTimeout(() => this.save().catch(() => undefined), SAVE_DELAY);
  }

  /** Resolves when the server has all notes so far. */
  save(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    const saved = this.saving.then(() => this.send());
    this.saving = saved.catch(() => undefined);
    return saved;
  }

  private async send(): Promise<void> {
    const { api, id, unsaved } = this;
    if (Object.keys(unsaved).length === 0) return;
    this.unsaved = {};
    try {
      if (!this.exists) {
        await api.createThread(id, { [MARK]: { version: VERSION, thread: this.threadId } });
      }
      this.exists = true;
      await api.updateThread(id, unsaved);
    } catch (error) {
      this.unsaved = { ...unsaved, ...this.unsaved };
      throw error;
    }
  }
}
