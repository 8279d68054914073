import { openDB, type IDBPDatabase } from 'idb';

const NAME = 'ngx-sortie';
const FORMAT_VERSION = 1;
const RECORDS = 'records';

const startingWith = (prefix: string): IDBKeyRange => IDBKeyRange.bound(prefix, `${prefix}\uffff`);

/** The IndexedDB database that holds every record. This file is loaded on first use. */
export class Database {
  private constructor(private readonly connection: IDBPDatabase) {}

  /** Calls `onClose` when the browser, or a page with a newer format, closes it. */
  static async open(onClose: () => void): Promise<Database> {
    const connection = await openDB(NAME, FORMAT_VERSION, {
      upgrade: (created) => created.createObjectStore(RECORDS),
      terminated: onClose,
      blocking: () => {
        connection.close();
        onClose();
      },
    });
    return new Database(connection);
  }

  get(key: string): Promise<unknown> {
    return this.connection.get(RECORDS, key);
  }

  async keys(prefix: string): Promise<string[]> {
    return (await this.connection.getAllKeys(RECORDS, startingWith(prefix))).map(String);
  }

  async entries(prefix: string): Promise<[string, unknown][]> {
    const { store } = this.connection.transaction(RECORDS);
    const range = startingWith(prefix);
    const [keys, values] = await Promise.all([store.getAllKeys(range), store.getAll(range)]);
    return keys.map((key, index) => [String(key), values[index]]);
  }

  /** Makes all the changes or none. `undefined` deletes a record. */
  async write(changes: readonly (readonly [string, unknown])[]): Promise<void> {
    const transaction = this.connection.transaction(RECORDS, 'readwrite');
    const { store } = transaction;
    const requests: Promise<unknown>[] = [transaction.done];
    try {
      for (const [key, value] of changes) {
        requests.push(value === undefined ? store.delete(key) : store.put(value, key));
      }
      // Without this, the browser commits later, and not at all if the page is being left.
      transaction.commit();
    } catch {
      transaction.abort();
    }
    await Promise.all(requests);
  }

  clear(prefix: string): Promise<void> {
    return this.connection.delete(RECORDS, startingWith(prefix));
  }
}
