import type { Media } from 'ngx-sortie';

/** A value, as the thing that it is best shown as. */
export type Presented =
  | { readonly type: 'text' | 'json'; readonly text: string }
  | { readonly type: 'fields'; readonly fields: readonly (readonly [string, string])[] }
  | { readonly type: 'media'; readonly media: readonly Media[] };

const MOST_FIELDS = 12;
const LONGEST_FIELD = 400;
const SUMMARY_LENGTH = 120;

export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function isMedia(value: unknown): value is Media {
  return isRecord(value) && [value['mimeType'], value['url']].every((v) => typeof v === 'string');
}

function isScalar(value: unknown): boolean {
  return typeof value !== 'object' || value === null;
}

/** JSON text of an object or an array as that value, and anything else as it is. */
function unpack(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\s*[[{]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

/** Decides how to show what a tool or a subagent took or gave. */
export function present(given: unknown): Presented {
  const value = unpack(given);
  if (isScalar(value)) {
    const text = String(value);
    const mimeType = /^data:(image\/[\w+.-]+)[;,]/.exec(text)?.[1];
    return mimeType ? { type: 'media', media: [{ mimeType, url: text }] } : { type: 'text', text };
  }
  const list: unknown[] = Array.isArray(value) ? value : [value];
  if (list.length > 0 && list.every(isMedia)) return { type: 'media', media: list };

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
