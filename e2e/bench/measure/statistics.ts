/** The value that this share of the values does not exceed. */
export const quantile = (values: readonly number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? NaN;

/** The median of each figure. */
export function medians<T extends object>(trials: readonly T[]): T {
  const keys = Object.keys(trials[0]!) as (keyof T)[];
  const median = (key: keyof T): number =>
    quantile(
      trials.map((trial) => Number(trial[key])),
      0.5,
    );
  return Object.fromEntries(keys.map((key) => [key, median(key)])) as T;
}
