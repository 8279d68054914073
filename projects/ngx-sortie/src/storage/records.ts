import type { Database } from './database';

/** Changes that are being written, or that the browser refused. Reads see them first. */
const unsaved = new Map<string, { readonly value: unknown; readonly isRefused: boolean }>();
let opening: Promise<Database> | undefined;

function database(): Promise<Database> {
  const forget = (): void => void (opening = undefined);
  if (!opening) {
    opening = import('./database').then(({ Database }) => Database.open(forget));
    opening.catch(forget);
  }
  return opening;
}

function unsavedUnder(prefix: string): [string, unknown][] {
  return [...unsaved].flatMap(([key, { value }]) => (key.startsWith(prefix) ? [[key, value]] : []));
}

/** Lays the unsaved changes over what the database gives. If it is blocked, it gives nothing. */
async function read(
  prefix: string,
  query: (from: Database) => Promise<[string, unknown][]>,
): Promise<[string, unknown][]> {
  const changes = unsavedUnder(prefix);
  const stored = await database()
    .then(query)
    .catch(() => []);
  return [...new Map([...stored, ...changes])]
    .filter(([, value]) => value !== undefined)
    .sort(([a], [b]) => (a < b ? -1 : 1));
}

/** All records of this origin: in IndexedDB, or in memory where it is blocked or full. */
export const records = {
  async get(key: string): Promise<unknown> {
    if (unsaved.has(key)) return unsaved.get(key)?.value;
    return database()
      .then((from) => from.get(key))
      .catch(() => undefined);
  },

  entries(prefix: string): Promise<[string, unknown][]> {
    return read(prefix, (from) => from.entries(prefix));
  },

  async keys(prefix: string): Promise<string[]> {
    const found = await read(prefix, async (from) =>
      (await from.keys(prefix)).map((key) => [key, true]),
    );
    return found.map(([key]) => key);
  },

  async write(changes: readonly (readonly [string, unknown])[]): Promise<boolean> {
    const marks = changes.map(([key, value]) => [key, { value, isRefused: false }] as const);
    for (const [key, mark] of marks) unsaved.set(key, mark);
    const isSaved = await database()
      .then((to) => to.write(changes))
      .then(
        () => true,
        () => false,
      );
    for (const [key, mark] of marks) {
      if (unsaved.get(key) !== mark) continue;
      if (isSaved) unsaved.delete(key);
      else unsaved.set(key, { ...mark, isRefused: true });
    }
    return isSaved;
  },

  async clear(prefix: string): Promise<void> {
    for (const [key] of unsavedUnder(prefix)) unsaved.delete(key);
    // A database that cannot be opened holds nothing that this page could show.
    await (await database().catch(() => undefined))?.clear(prefix);
  },

  isSaved(prefix: string): boolean {
    return ![...unsaved].some(
      ([key, { value, isRefused }]) => isRefused && value !== undefined && key.startsWith(prefix),
    );
  },
};
