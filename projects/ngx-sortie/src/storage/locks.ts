/** Gives a lock back. */
export type Release = () => void;

/** How to ask for a lock. */
export interface LockRequest {
  /** Gives up at once if it is held. */
  readonly ifAvailable?: boolean;
  /** Gives up when this is aborted. It does not release a lock that was granted. */
  readonly signal?: AbortSignal;
}

/** Stands in for Web Locks, which a page that is not served securely lacks. */
const heldInPage = new Map<string, Promise<void>>();

/** Takes a lock that all tabs share. Resolves to `undefined` if it gave up. */
export function takeLock(name: string, request: LockRequest = {}): Promise<Release | undefined> {
  const locks: LockManager | undefined = globalThis.navigator?.locks;
  if (!locks) return takeInPage(name, request);
  const { ifAvailable, signal } = request;
  return new Promise((resolve) => {
    locks
      .request(name, ifAvailable ? { ifAvailable } : { signal }, (lock) =>
        lock ? new Promise<void>((release) => resolve(release)) : resolve(undefined),
      )
      // A browser that blocks site data refuses locks too.
      .catch(() => resolve(signal?.aborted ? undefined : takeInPage(name, request)));
  });
}

async function takeInPage(name: string, request: LockRequest): Promise<Release | undefined> {
  const { ifAvailable, signal } = request;
  while (heldInPage.has(name) && !signal?.aborted) {
    if (ifAvailable) return undefined;
    const aborted = new Promise((resolve) => signal?.addEventListener('abort', resolve));
    await Promise.race([heldInPage.get(name), aborted]);
  }
  if (signal?.aborted) return undefined;
  let release: Release;
  const held = new Promise<void>((resolve) => (release = resolve));
  heldInPage.set(name, held);
  return () => {
    if (heldInPage.get(name) === held) heldInPage.delete(name);
    release();
  };
}
