import { isRecord } from '../value/present';
import { resolveSchema, type Schema } from './schema';

/** Objects nested deeper than this are edited as JSON. */
const MAX_DEPTH = 3;
/** Text longer than this gets a box of several lines. */
const LINE_LENGTH = 80;

/** How a value is edited. A `list` has one text on each line. */
export type FieldKind =
  'line' | 'text' | 'integer' | 'number' | 'boolean' | 'choice' | 'list' | 'json';

/** One control of a form. Whatever its kind, what is in it is kept as text. */
export interface Field {
  /** Unique in its form. */
  readonly id: string;
  /** The keys that lead to its value. Empty if it is the whole value. */
  readonly path: readonly string[];
  readonly label: string;
  readonly hint: string | undefined;
  readonly kind: FieldKind;
  readonly choices: readonly unknown[];
  readonly isRequired: boolean;
  readonly schema: Schema;
  /** The value that it starts with, and that value as text. */
  readonly value: unknown;
  readonly text: string;
}

/** A field for each part of a value and its schema, or one called `label` if it has no parts. */
export function toFields(value: unknown, rootSchema: unknown, label: string): Field[] {
  const visit = (given: unknown, raw: unknown, path: string[], isRequired: boolean): Field[] => {
    const schema = resolveSchema(raw, rootSchema);
    const properties = isRecord(schema['properties']) ? schema['properties'] : {};
    const values = isRecord(given) ? given : {};
    const keys = [...new Set([...Object.keys(values), ...Object.keys(properties)])];
    const isObject = isRecord(given) || (given === undefined && isRequired);
    if (!isObject || keys.length === 0 || path.length >= MAX_DEPTH) {
      return [toField(given, schema, path, path.join(' › ') || label, isRequired)];
    }
    const required = Array.isArray(schema['required']) ? schema['required'] : [];
    return keys.flatMap((key) => {
      const isKnown = Object.hasOwn(properties, key);
      const part = Object.hasOwn(values, key) ? values[key] : undefined;
      return visit(
        part,
        isKnown && properties[key],
        [...path, key],
        !isKnown || required.includes(key),
      );
    });
  };
  // A new answer starts with its defaults. Arguments are shown as they are, and gain nothing.
  return visit(value, rootSchema, [], true).map((field) =>
    value === undefined && field.schema['default'] !== undefined
      ? { ...field, text: textOf(field.schema['default'], field.kind) }
      : field,
  );
}

/** One field for a whole value, as JSON. */
export function toJsonField(value: unknown, label: string): Field {
  const field = toField(value, {}, [], label, true);
  return { ...field, id: 'json', kind: 'json', text: textOf(value, 'json') };
}

function toField(
  value: unknown,
  schema: Schema,
  path: readonly string[],
  label: string,
  isRequired: boolean,
): Field {
  const kind = kindOf(value, schema);
  const { description, enum: listed } = schema;
  return {
    id: JSON.stringify(path),
    ...{ path, label, kind, isRequired, schema, value },
    hint: typeof description === 'string' ? description : undefined,
    choices: kind === 'boolean' ? [true, false] : Array.isArray(listed) ? listed : [],
    text: textOf(value, kind),
  };
}

function kindOf(value: unknown, schema: Schema): FieldKind {
  if (Array.isArray(schema['enum'])) return 'choice';
  const isGiven = value !== undefined && value !== null;
  const own = Array.isArray(value) ? 'array' : Number.isInteger(value) ? 'integer' : typeof value;
  const type = schema['type'] ?? (isGiven ? own : undefined);
  // A value that does not fit its schema is shown as it is.
  if (isGiven && type !== own && !(type === 'number' && own === 'integer')) return 'json';
  if (type === 'string') {
    return isLine(value ?? '') && `${value}`.length <= LINE_LENGTH ? 'line' : 'text';
  }
  if (type === 'integer' || type === 'number' || type === 'boolean') return type;
  const items = Array.isArray(value) ? value : [];
  const holdsText = items.length > 0 || resolveSchema(schema['items'])['type'] === 'string';
  const fitsLines = items.every((each) => isLine(each) && each && each === each.trim());
  return type === 'array' && holdsText && fitsLines ? 'list' : 'json';
}

function isLine(value: unknown): value is string {
  return typeof value === 'string' && !/[\n\r]/.test(value);
}

function textOf(value: unknown, kind: FieldKind): string {
  if (value === undefined || (value === null && kind !== 'json')) return '';
  if (kind === 'line' || kind === 'text') return String(value);
  if (kind === 'list' && Array.isArray(value)) return value.join('\n');
  return JSON.stringify(value, null, 2);
}
