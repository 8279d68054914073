/** A stream is `foreground` if the user is waiting for it. */
export type StreamPriority = 'foreground' | 'background';

/**
 * A browser opens six HTTP/1.1 connections to an origin, and a stream holds one for as long as it
 * lasts. Two are kept free, so that a message or a Stop is never stuck behind streams.
 */
const MAX_OPEN: Readonly<Record<StreamPriority, number>> = { foreground: 4, background: 2 };

/** Shared by every agent in the page, as the browser's connections are. */
const openByOrigin = new Map<string, number>();

function originOf(url: string): string {
  return URL.canParse(url) ? new URL(url).origin : (globalThis.location?.origin ?? '');
}

/** Whether one more stream may be opened to this address. */
export function hasRoomForStream(url: string, priority: StreamPriority): boolean {
  return (openByOrigin.get(originOf(url)) ?? 0) < MAX_OPEN[priority];
}

/** Counts a stream as open until its signal is aborted. */
export function countStream(url: string, signal: AbortSignal): void {
  const origin = originOf(url);
  const add = (count: number): unknown =>
    openByOrigin.set(origin, (openByOrigin.get(origin) ?? 0) + count);
  add(1);
  signal.addEventListener('abort', () => add(-1));
}
