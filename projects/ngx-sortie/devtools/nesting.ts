/** How deeply a value may be nested. Writing a much deeper one as JSON overflows the stack. */
export const MAX_NESTING = 500;

/** Whether a value has more than `MAX_NESTING` levels of arrays and objects. */
export function isTooDeep(value: unknown): boolean {
  const isNested = (each: unknown): each is object => typeof each === 'object' && each !== null;
  let level = [value].filter(isNested);
  for (let depth = 0; level.length > 0; depth++) {
    if (depth === MAX_NESTING) return true;
    level = [...new Set(level.flatMap((each) => Object.values(each).filter(isNested)))];
  }
  return false;
}
