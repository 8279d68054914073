import { MOST_SELECTED, type Range } from './message-window';

/** The indexes of the messages among `host`'s children that the reader's selection touches. */
export function selectedRows(host: Element): Range | undefined {
  // A server's document has no selection.
  const selection = host.ownerDocument.getSelection?.();
  if (!selection?.rangeCount) return undefined;
  // A caret may be where a Shift-click will select from, but any click leaves one.
  if (selection.isCollapsed && host.childElementCount > MOST_SELECTED) return undefined;
  const range = selection.getRangeAt(0);
  const positions = [...host.children]
    .filter((row) => range.intersectsNode(row))
    .map((row) => Number(row.getAttribute('aria-posinset')));
  const [first, last] = [positions[0], positions.at(-1)];
  return first && last ? { start: first - 1, end: last } : undefined;
}
