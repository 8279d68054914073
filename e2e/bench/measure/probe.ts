// Runs in every page, before its own scripts, and knows nothing of the page's markup.

/** What a page's reader would have noticed since `reset()`. Times are on the clock of `now()`. */
export interface Observations {
  start: number;
  frames: number;
  longestTask: number;
  /** Each frame that changed the watched text on the screen, and the newest marker in it. */
  paints: { at: number; marker: number }[];
}

export interface Probe {
  reset(): void;
  /** Resolves once this marker has been painted. */
  reach(marker: number): Promise<void>;
  read(): Observations;
  stop(): void;
}

declare global {
  var probe: Probe;
  var scheduler: { postTask(task: () => void, options: { priority: string }): Promise<void> };
}

/** How far from the end of the page a marker is looked for. */
const MAX_CHARACTERS = 600;
/** Text that is only for screen readers. */
const SPOKEN = '[aria-live=polite], [aria-live=assertive]';

const now = (): number => performance.timeOrigin + performance.now();

let seen: Observations = { start: performance.timeOrigin, frames: 0, longestTask: 0, paints: [] };
// One for all frames, since every live range adds to the cost of changing the DOM.
const range = new Range();
let lastEnding = '';
let isWatching = true;
let goal: { marker: number; resolve(): void } | undefined;

/** Finds the page's last marker, and the text from there on. */
function findEnding(): { marker: number; ending: string; node: Text; offset: number } | undefined {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  let last: Node = document.body;
  while (last.lastChild) last = last.lastChild;
  walker.currentNode = last;

  let after = '';
  let node = last instanceof Text ? last : walker.previousNode();
  for (; node instanceof Text && after.length < MAX_CHARACTERS; node = walker.previousNode()) {
    if (node.parentElement?.closest(SPOKEN)) continue;
    const from = Math.max(0, node.length - MAX_CHARACTERS);
    const text = node.substringData(from, MAX_CHARACTERS);
    const index = text.lastIndexOf('QX');
    if (index >= 0) {
      const ending = text.slice(index) + after;
      return { marker: parseInt(text.slice(index + 2)), ending, node, offset: from + index };
    }
    after = text + after;
  }
  return undefined;
}

function isOnScreen(node: Text, offset: number): boolean {
  range.setStart(node, offset);
  range.setEnd(node, offset + 1);
  const { top, height } = range.getBoundingClientRect();
  return height > 0 && top >= 0 && top < innerHeight;
}

function afterPaint(): void {
  const at = now();
  const found = document.body && findEnding();
  if (found && found.ending !== lastEnding && isOnScreen(found.node, found.offset)) {
    lastEnding = found.ending;
    seen.paints.push({ at, marker: found.marker });
  }
  if (goal && goal.marker === seen.paints.at(-1)?.marker) goal.resolve();
}

function onFrame(): void {
  if (!isWatching) return;
  seen.frames++;
  // At this priority it runs straight after the frame, before the page can change again.
  void scheduler.postTask(afterPaint, { priority: 'user-blocking' });
  requestAnimationFrame(onFrame);
}

requestAnimationFrame(onFrame);
new PerformanceObserver((list) => {
  for (const { startTime, duration } of list.getEntries()) {
    if (performance.timeOrigin + startTime < seen.start) continue;
    seen.longestTask = Math.max(seen.longestTask, duration);
  }
}).observe({ type: 'longtask' });

globalThis.probe = {
  reset: () => (seen = { start: now(), frames: 0, longestTask: 0, paints: [] }),
  reach: (marker) => new Promise((resolve) => (goal = { marker, resolve })),
  read: () => seen,
  stop: () => (isWatching = false),
};
