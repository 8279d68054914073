/** What the keys of all unsent work begin with. */
export const WORK = 'work/';

/** What the keys of a thread's unsent work begin with. `null` is the new chat. */
export function workPrefix(threadId: string | null): string {
  return `${WORK}${encodeURIComponent(threadId ?? '')}/`;
}

/** What the keys of the things that were seen in a thread begin with. */
export function seenPrefix(threadId: string): string {
  return `seen/${encodeURIComponent(threadId)}/`;
}
