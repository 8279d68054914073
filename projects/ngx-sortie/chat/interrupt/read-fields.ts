import type { ChatStrings } from '../strings/strings';
import { isRecord } from '../value/present';
import type { Field } from './fields';

/** What is in the fields that the user has changed, by their ids. */
export type Typed = Readonly<Record<string, string>>;

/** What a form comes to. The value counts only if there are no problems. */
export interface FormResult {
  readonly value: unknown;
  /** What is wrong, in the user's words, by the ids of the fields. */
  readonly problems: ReadonlyMap<string, string>;
}

type Reading = { readonly value: unknown } | { readonly problem: string };

/** Lays what was typed over a value. A field that was not changed keeps exactly what it had. */
export function readFields(
  original: unknown,
  fields: readonly Field[],
  typed: Typed,
  strings: ChatStrings,
): FormResult {
  const problems = new Map<string, string>();
  let value = original;
  for (const field of fields) {
    const text = typed[field.id] ?? field.text;
    if (text === field.text && field.value !== undefined) continue;
    const reading = readField(field, text, strings);
    if ('problem' in reading) problems.set(field.id, reading.problem);
    else value = withValueAt(value, field.path, reading.value);
  }
  return { value, problems };
}

function readField(field: Field, text: string, strings: ChatStrings): Reading {
  const { kind, label, schema } = field;
  const isText = kind === 'line' || kind === 'text';
  if (
    !text.trim() &&
    !(isText && field.value !== undefined) &&
    !(kind === 'list' && field.isRequired)
  ) {
    if (!field.isRequired) return { value: undefined };
    return schema['nullable'] ? { value: null } : { problem: strings.fieldRequired(label) };
  }
  if (isText) {
    return within(text, [...text].length, schema['minLength'], schema['maxLength'], (min, max) =>
      strings.fieldLength(label, min, max),
    );
  }
  if (kind === 'list') return { value: text.split('\n').flatMap((line) => line.trim() || []) };
  if (kind === 'integer' || kind === 'number') {
    const value = Number(text);
    const isValid =
      kind === 'integer'
        ? /^\s*[+-]?\d+\s*$/.test(text) && Number.isSafeInteger(value)
        : /^[\s\d.e+-]+$/i.test(text) && Number.isFinite(value);
    if (!isValid) {
      return { problem: strings[kind === 'integer' ? 'fieldInteger' : 'fieldNumber'](label) };
    }
    return within(value, value, schema['minimum'], schema['maximum'], (min, max) =>
      strings.fieldRange(label, min, max),
    );
  }
  try {
    return { value: JSON.parse(text) };
  } catch (error) {
    return { problem: strings.invalidJson(label, (error as SyntaxError).message) };
  }
}

function within(
  value: unknown,
  size: number,
  least: unknown,
  most: unknown,
  describe: (min: number | undefined, max: number | undefined) => string,
): Reading {
  // Zod gives every integer the limits of a safe one, which would only confuse.
  const [min, max] = [least, most].map((limit) =>
    typeof limit === 'number' && Math.abs(limit) < Number.MAX_SAFE_INTEGER ? limit : undefined,
  );
  return size < (min ?? size) || size > (max ?? size) ? { problem: describe(min, max) } : { value };
}

function withValueAt(whole: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
  if (key === undefined) return value;
  const parts = isRecord(whole) ? whole : {};
  const changed = { ...parts, [key]: withValueAt(parts[key], rest, value) };
  return Object.fromEntries(Object.entries(changed).filter(([, each]) => each !== undefined));
}
