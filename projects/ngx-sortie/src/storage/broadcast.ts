import { Observable } from 'rxjs';

/** What one part of a page tells the rest of that page, and other tabs. */
export interface Broadcast {
  readonly topic: string;
  readonly sender?: string;
  readonly value?: unknown;
}

const listeners = new Set<(message: Broadcast) => void>();
/** Open only while something listens. */
let channel: BroadcastChannel | undefined;

function openChannel(): BroadcastChannel | undefined {
  const isBrowser = 'document' in globalThis && typeof BroadcastChannel === 'function';
  return isBrowser ? new BroadcastChannel('ngx-sortie') : undefined;
}

function deliver(message: Broadcast): void {
  for (const listener of [...listeners]) listener(message);
}

/** Tells this page at once, and other tabs soon. */
export function broadcast(message: Broadcast): void {
  const through = channel ?? openChannel();
  through?.postMessage(message);
  if (through !== channel) through?.close();
  deliver(message);
}

/** The messages on one topic. */
export function broadcasts(topic: string): Observable<Broadcast> {
  return new Observable((subscriber) => {
    const listener = (message: Broadcast): void => {
      if (message.topic === topic) subscriber.next(message);
    };
    if (listeners.size === 0) {
      channel = openChannel();
      channel?.addEventListener('message', ({ data }) => deliver(data));
    }
    listeners.add(listener);
    return () => {
      listeners.delete(listener);
      if (listeners.size > 0) return;
      channel?.close();
      channel = undefined;
    };
  });
}
