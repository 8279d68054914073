import { v4 as uuid } from 'uuid';
import { takeLock } from './locks';
import { records } from './records';

const ID_KEY = 'ngx-sortie:tab';
const LAST_SEEN = 'last-seen/';

/** A tab that is away for a sign-in, or was put to sleep, looks closed. It has this long to return. */
const GRACE_PERIOD = 24 * 60 * 60 * 1000;

let id: string | undefined;
let isOpen = false;

/** The id of this tab's session. It outlasts a reload and a visit to another site. */
export function tabId(): string {
  if (id) return id;
  id = uuid();
  try {
    id = sessionStorage.getItem(ID_KEY) ?? id;
    sessionStorage.setItem(ID_KEY, id);
  } catch {
    // Site data is blocked, so the session ends with the page.
  }
  return id;
}

/** What the keys of a tab's own records begin with. */
export function tabPrefix(tab: string = tabId()): string {
  return `tab/${tab}/`;
}

/** Marks this tab as open for as long as the page lasts, and cleans up after closed ones. */
export function openTabSession(): void {
  if (isOpen) return;
  isOpen = true;
  const markSeen = (): void => void records.write([[LAST_SEEN + tabId(), Date.now()]]);
  markSeen();
  globalThis.addEventListener?.('visibilitychange', markSeen);
  void takeLock(`ngx-sortie/${tabPrefix()}`);
  // What cannot be erased now is tried again by the next page.
  eraseClosedTabs().catch(() => undefined);
}

/** Erases the records of tabs that are not open and have not been seen for the grace period. */
export async function eraseClosedTabs(): Promise<void> {
  for (const [key, lastSeen] of await records.entries(LAST_SEEN)) {
    if (Date.now() - Number(lastSeen) < GRACE_PERIOD) continue;
    const prefix = tabPrefix(key.slice(LAST_SEEN.length));
    const release = await takeLock(`ngx-sortie/${prefix}`, { ifAvailable: true });
    if (!release) continue;
    await records.clear(prefix).finally(release);
    await records.write([[key, undefined]]);
  }
}
