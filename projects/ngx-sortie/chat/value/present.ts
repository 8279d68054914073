import type { Citation } from 'ngx-sortie';

const MOST_FIELDS = 12;
const SUMMARY_LENGTH = 120;

/** A number as it was written, where JavaScript's own would read differently. */
export class Digits {
  constructor(private readonly text: string) {}

  /** Every digit. */
  toString(): string {
    return this.text;
  }
}

/** Whether a value is an object with fields. */
export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return !isScalar(value) && !Array.isArray(value);
}

/** Whether a value is a list of web pages and nothing more, as a search returns. */
export function isSourceList(value: unknown): value is readonly Citation[] {
  const isSource = (each: unknown): boolean =>
    isRecord(each) &&
    typeof each['url'] === 'string' &&
    Object.entries(each).every(([key, field]) => /^(url|title)$/.test(key) && isScalar(field));
  return Array.isArray(value) && value.length > 0 && value.every(isSource);
}

/** Whether a value has no parts. */
export function isScalar(value: unknown): boolean {
  return typeof value !== 'object' || value === null || value instanceof Digits;
}

/** JSON text of an object or an array as that value, and anything else as it is. */
export function unpack(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\s*[[{]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

/** Whether JSON text holds a whole number that parsing would round. */
export function losesDigits(json: string): boolean {
  if (!/\d{16}/.test(json)) return false;
  const outsideStrings = json.replace(/\\./g, '').replace(/"[^"]*"/g, '');
  const numbers = outsideStrings.match(/(?<![\d.])\d{16,}/g) ?? [];
  return numbers.some((digits) => !Number.isSafeInteger(Number(digits)));
}

/** The start of a value's plain contents, for one line. Its cost does not grow with long text. */
export function summarize(value: unknown): string {
  const entries = isRecord(value) ? Object.entries(value) : [['', value] as const];
  return entries
    .filter(([, each]) => isScalar(each) && !isBlank(each))
    .slice(0, MOST_FIELDS)
    .map(([key, each]) =>
      // Words speak for themselves, and a number or a flag does not.
      typeof each === 'string' ? each.slice(0, SUMMARY_LENGTH) : `${key} ${each}`.trim(),
    )
    .join(' · ')
    .slice(0, SUMMARY_LENGTH);
}

/** Whether there is nothing to show. */
export function isBlank(value: unknown): boolean {
  return (value ?? '') === '' || (isRecord(value) && Object.keys(value).length === 0);
}
