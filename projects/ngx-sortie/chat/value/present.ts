import type { Citation, Media } from 'ngx-sortie';

/** A value, as the thing that it is best shown as. */
export type Presented =
  | { readonly type: 'text' | 'json'; readonly text: string }
  | { readonly type: 'fields'; readonly fields: readonly (readonly [string, string])[] }
  | { readonly type: 'media'; readonly media: readonly Media[] }
  | { readonly type: 'sources'; readonly sources: readonly Citation[] }
  | { readonly type: 'mixed'; readonly items: readonly unknown[] };

const MOST_FIELDS = 12;
const LONGEST_FIELD = 400;
const SUMMARY_LENGTH = 120;

export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function isMedia(value: unknown): value is Media {
  return isRecord(value) && [value['mimeType'], value['url']].every((v) => typeof v === 'string');
}

/** Whether a value is a list of web pages and nothing more, as a search returns. */
export function isSourceList(value: unknown): value is readonly Citation[] {
  const isSource = (each: unknown): boolean =>
    isRecord(each) &&
    typeof each['url'] === 'string' &&
    Object.entries(each).every(([key, field]) => /^(url|title)$/.test(key) && isScalar(field));
  return Array.isArray(value) && value.length > 0 && value.every(isSource);
}

export function isScalar(value: unknown): boolean {
  return typeof value !== 'object' || value === null;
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

/** Decides how to show what a tool or a subagent took or gave. */
export function present(given: unknown): Presented {
  const value = unpack(given);
  if (value !== given && losesDigits(String(given))) return { type: 'json', text: String(given) };
  if (isScalar(value)) {
    const text = String(value);
    const mimeType = /^data:(image\/[\w+.-]+)[;,]/.exec(text)?.[1];
    return mimeType ? { type: 'media', media: [{ mimeType, url: text }] } : { type: 'text', text };
  }
  const list: unknown[] = Array.isArray(value) ? value : [value];
  if (list.length > 0 && list.every(isMedia)) return { type: 'media', media: list };
  if (list.some(isMedia)) return { type: 'mixed', items: list };
  if (isSourceList(value)) return { type: 'sources', sources: value };

  const entries = isRecord(value) ? Object.entries(value) : [];
  const fits = ([, each]: [string, unknown]): boolean =>
    isScalar(each) && String(each).length <= LONGEST_FIELD;
  return entries.length > 0 && entries.length <= MOST_FIELDS && entries.every(fits)
    ? { type: 'fields', fields: entries.map(([key, each]) => [key, String(each)]) }
    : { type: 'json', text: JSON.stringify(value, null, 2) };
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
