import { toAgentError, TransportError } from 'ngx-sortie';
import { isRecord, jsonOrText } from '../wire/json';
import { FORMAT_VERSION } from './format';

/** Versioned records under one prefix of a `Storage`. What it refuses is held in memory. */
export class Shelf {
  private readonly held = new Map<string, string>();
  private refusal: string | undefined;

  constructor(
    private readonly prefix: string,
    private readonly chosen: Storage | null | undefined,
  ) {}

  /** The keys that begin with this. */
  keys(start: string): string[] {
    const storage = this.readable;
    const stored = Array.from({ length: storage?.length ?? 0 }, (_, index) => storage?.key(index))
      .filter((key) => typeof key === 'string')
      .filter((key) => key.startsWith(this.prefix))
      .map((key) => key.slice(this.prefix.length));
    return [...new Set([...stored, ...this.held.keys()])].filter((key) => key.startsWith(start));
  }

  /** Throws for a record that this version cannot read, so that nothing is written over it. */
  read<T>(key: string): T | undefined {
    const json = this.held.get(key) ?? this.readable?.getItem(this.prefix + key);
    if (!json) return undefined;
    const record = jsonOrText(json);
    const { version, value } = isRecord(record) ? record : {};
    if (version === FORMAT_VERSION && isRecord(value)) return value as T;
    const cause =
      typeof version === 'number' && version !== FORMAT_VERSION
        ? `was saved in format ${version}, and this page reads format ${FORMAT_VERSION}`
        : 'is damaged';
    throw new TransportError(`This browser's copy of the thread ${cause}.`, 'storage');
  }

  /** Writes a record, and any that were refused before. */
  write(key: string, value: object): void {
    this.held.set(key, JSON.stringify({ version: FORMAT_VERSION, value }));
    if (this.chosen === null) return;

    for (const [heldKey, json] of this.held) {
      try {
        (this.chosen ?? localStorage).setItem(this.prefix + heldKey, json);
        this.held.delete(heldKey);
      } catch (error) {
        this.refusal = toAgentError(error).message;
      }
    }
  }

  /** Why records whose keys begin like this are not in the storage, if any are not. */
  failureOf(...starts: string[]): string | undefined {
    const isHeld = [...this.held.keys()].some((key) => starts.some((each) => key.startsWith(each)));
    return isHeld ? this.refusal : undefined;
  }

  remove(key: string): void {
    this.held.delete(key);
    this.readable?.removeItem(this.prefix + key);
  }

  /** Where site data is blocked, even naming `localStorage` throws. A write then reports it. */
  private get readable(): Storage | null {
    try {
      return this.chosen === undefined ? localStorage : this.chosen;
    } catch {
      return null;
    }
  }
}
