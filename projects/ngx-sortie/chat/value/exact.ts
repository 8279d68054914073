import { parse, stringify } from 'lossless-json';
import type { Citation, Media } from 'ngx-sortie';
import { Digits, isRecord, isScalar, isSourceList } from './present';

/** A value, as the thing that it is best shown as. */
export type Presented =
  | { readonly type: 'text' | 'json'; readonly text: string }
  | {
      readonly type: 'fields';
      readonly fields: readonly (readonly [string, string])[];
    }
  | { readonly type: 'media'; readonly media: readonly Media[] }
  | { readonly type: 'sources'; readonly sources: readonly Citation[] }
  | { readonly type: 'mixed'; readonly items: readonly unknown[] };

const MOST_FIELDS = 12;
const LONGEST_FIELD = 400;
const MEDIA_KEYS = ['type', 'mimeType', 'url', 'name'];
const AS_WRITTEN = [{ test: (value: unknown) => value instanceof Digits, stringify: String }];

/**
 * JSON text of an object or an array as that value, with every number as it was written. Text that
 * no object can hold whole, such as one with a repeated key, stays text.
 */
export function readExactly(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\s*[[{]/.test(value)) return value;
  if (value.includes('"__proto__"')) return value;
  try {
    return parse(value, null, (text) =>
      String(Number(text)) === text ? Number(text) : new Digits(text),
    );
  } catch {
    return value;
  }
}

/** Decides how to show what a tool or a subagent took or gave. */
export function present(given: unknown): Presented {
  const value = readExactly(given);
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
    ? {
        type: 'fields',
        fields: entries.map(([key, each]) => [key, String(each)]),
      }
    : { type: 'json', text: stringify(value, null, 2, AS_WRITTEN) ?? '' };
}

/** An object with further fields is not taken for a file, whose view would hide them. */
function isMedia(value: unknown): value is Media {
  return (
    isRecord(value) &&
    [value['mimeType'], value['url']].every((field) => typeof field === 'string') &&
    Object.keys(value).every((key) => MEDIA_KEYS.includes(key))
  );
}
