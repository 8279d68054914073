import type { ChatStrings } from '../strings/strings';
import { isRecord } from '../value/present';

/** One box of a form. Text is edited as it is, and anything else as JSON. */
export interface Field {
  readonly label: string;
  readonly text: string;
  readonly isJson: boolean;
}

function hasKeys(args: unknown): args is Readonly<Record<string, unknown>> {
  return isRecord(args) && Object.keys(args).length > 0;
}

function toField(label: string, value: unknown): Field {
  const isJson = typeof value !== 'string';
  return { label, isJson, text: isJson ? JSON.stringify(value ?? null, null, 2) : value };
}

/** A field for each argument, or one for them all where they have no names. */
export function toFields(args: unknown, strings: ChatStrings): Field[] {
  return hasKeys(args)
    ? Object.entries(args).map(([key, value]) => toField(key, value))
    : [toField(strings.arguments, args)];
}

/** The value in a field. Throws an error for the user if its JSON is not valid. */
export function readField({ label, text, isJson }: Field, strings: ChatStrings): unknown {
  try {
    return isJson ? JSON.parse(text) : text;
  } catch (error) {
    throw new Error(strings.invalidJson(label, (error as SyntaxError).message));
  }
}

/** The arguments, with what was typed into their fields, by index. */
export function editArgs(args: unknown, typed: readonly string[], strings: ChatStrings): unknown {
  const entries = toFields(args, strings).map((field, index) => [
    field.label,
    readField({ ...field, text: typed[index] ?? field.text }, strings),
  ]);
  return hasKeys(args) ? Object.fromEntries(entries) : entries[0]?.[1];
}
