import type { BrowserStore } from 'ngx-sortie';
import type { AgUiOptions, ThreadStore } from '../options';

/** Sets threads apart from the session's own records in the browser's store. */
const BROWSER_PREFIX = 'threads/';

/** The store that the `storage` option names, for the owner of the browser's store. */
export function chooseStore(storage: AgUiOptions['storage'], browser: BrowserStore): ThreadStore {
  if (storage === undefined) return inBrowserStore(browser);
  if (storage === null) return inMemory();
  if (!isWebStorage(storage)) return storage;
  const name = encodeURIComponent(JSON.stringify([browser.owner, browser.backendId]));
  return inWebStorage(storage, `ngx-sortie/${name}/`);
}

/** Whether the option is `localStorage`, `sessionStorage` or the like. */
export function isWebStorage(storage: AgUiOptions['storage']): storage is Storage {
  return !!storage && 'getItem' in storage;
}

/** The records under one prefix of a `Storage`. */
export function inWebStorage(storage: Storage, root: string): ThreadStore {
  return {
    async read(prefix) {
      const keys = Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? '');
      const found = keys.filter((key) => key.startsWith(root + prefix));
      return Object.fromEntries(
        found.map((key) => [key.slice(root.length), storage.getItem(key) ?? '']),
      );
    },
    async write(changes) {
      for (const [key, value] of Object.entries(changes)) {
        if (value === null) storage.removeItem(root + key);
        else storage.setItem(root + key, value);
      }
    },
  };
}

function inBrowserStore(store: BrowserStore): ThreadStore {
  return {
    async read(prefix) {
      const entries = await store.entries<string>(BROWSER_PREFIX + prefix);
      return Object.fromEntries(
        entries.map(([key, value]) => [key.slice(BROWSER_PREFIX.length), value]),
      );
    },
    async write(changes) {
      const entries = Object.entries(changes).map(([key, value]) => [
        BROWSER_PREFIX + key,
        value ?? undefined,
      ]);
      const isSaved = await store.write(Object.fromEntries(entries));
      if (!isSaved) throw new Error("The browser's storage is full or blocked.");
    },
  };
}

function inMemory(): ThreadStore {
  const records = new Map<string, string>();
  return {
    read: async (prefix) =>
      Object.fromEntries([...records].filter(([key]) => key.startsWith(prefix))),
    async write(changes) {
      for (const [key, value] of Object.entries(changes)) {
        if (value === null) records.delete(key);
        else records.set(key, value);
      }
    },
  };
}
