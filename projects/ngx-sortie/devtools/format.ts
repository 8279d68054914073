import { isTooDeep, MAX_NESTING } from './nesting';

const MAX_SHOWN_LENGTH = 4000;

/** A duration, to a precision that suits its size. */
export function formatDuration(milliseconds: number): string {
  if (milliseconds < 59_950) return `${(milliseconds / 1000).toFixed(1)} s`;
  const seconds = Math.round(milliseconds / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** A count with its thousands marked. */
export function formatCount(count: number): string {
  return count.toLocaleString('en');
}

/** A value as text, cut short if it is as long as an inlined image. */
export function formatValue(value: unknown, indent = 0): string {
  if (isTooDeep(value)) return `(nested more than ${MAX_NESTING} levels deep)`;
  const text = typeof value === 'string' ? value : (JSON.stringify(value, null, indent) ?? '');
  const hidden = text.length - MAX_SHOWN_LENGTH;
  if (hidden <= 0) return text;
  return `${text.slice(0, MAX_SHOWN_LENGTH)}… (${formatCount(hidden)} more characters)`;
}
