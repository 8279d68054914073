import type { ViewNode } from './nodes';
import type { NodeRange } from './patcher';

/** Finds the one run of siblings that `short` lacks, if it is otherwise the same as `full`. */
export function findOmission(
  full: readonly ViewNode[],
  short: readonly ViewNode[],
  path: readonly number[] = [],
): NodeRange | undefined {
  const count = full.length - short.length;
  // Matching from the end puts the omission as early as it can be, away from what still grows.
  let index = short.length;
  while (index > 0 && isSame(full[index - 1 + count], short[index - 1])) index--;
  const sameBefore = (end: number): boolean =>
    short.slice(0, end).every((node, at) => isSame(full[at], node));
  if (count) return count > 0 && sameBefore(index) ? { path, index, count } : undefined;

  const [outer, inner] = [full[index - 1], short[index - 1]];
  if (typeof outer !== 'object' || typeof inner !== 'object' || outer.draw) return undefined;
  return outer.tag === inner.tag && sameBefore(index - 1)
    ? findOmission(outer.children, inner.children, [...path, index - 1])
    : undefined;
}

function isSame(a: ViewNode | undefined, b: ViewNode | undefined): boolean {
  if (typeof a !== 'object' || typeof b !== 'object') return a === b;
  return (
    a.tag === b.tag &&
    a.children.length === b.children.length &&
    a.children.every((child, index) => isSame(child, b.children[index]))
  );
}
